const CARDS = [[170, -12, "#b8322a"], [290, -5, "#d9534a"], [510, 5, "#3f7fdc"], [
  630,
  12,
  "#1f5cb8",
]] as const;

export function Emblem() {
  return (
    <svg viewBox="0 0 800 200" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <rect width="800" height="200" fill="#1b2030" />
      {CARDS.map(([x, turn, fill]) => (
        <g key={x} transform={`translate(${x} 100) rotate(${turn})`}>
          <rect
            x="-48"
            y="-68"
            width="96"
            height="136"
            rx="9"
            fill={fill}
            stroke="#f4f2ed"
            stroke-width="4"
          />
          <path d="M0-42 22-8 0 12-22-8ZM-32 30h64v6h-64zM-32 44h44v6h-44z" fill="#f4f2ed" />
        </g>
      ))}
      <path d="m412 28-42 82h26l-10 62 46-88h-27z" fill="#ffd35c" />
    </svg>
  );
}
