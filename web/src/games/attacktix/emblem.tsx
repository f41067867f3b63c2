export const toolName = "Add a figure";

const FIGURES = [[210, 0, "#d9483b"], [300, 0, "#d9483b"], [530, 38, "#3d7fe0"], [
  620,
  8,
  "#3d7fe0",
]] as const;

export function Emblem() {
  return (
    <svg viewBox="0 0 800 200" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <path d="M0 0H800V200H0z" fill="#27323a" />
      <path d="M0 165H800V200H0z" fill="#52705f" />
      <path d="M345 88Q430 60 515 84" fill="none" stroke="#ffd35c" stroke-width="5" stroke-dasharray="12 9" />
      {FIGURES.map(([x, lean, side]) => (
        <g key={x} transform={`translate(${x} 165) rotate(${lean} 28 0)`} fill="#e4e0d4">
          <rect x="-28" y="-14" width="56" height="14" rx="3" fill={side} />
          <rect x="-16" y="-96" width="32" height="82" rx="16" />
          <circle cy="-106" r="12" />
          {!lean && <rect y="-80" width="40" height="9" rx="3" />}
        </g>
      ))}
    </svg>
  );
}
