export const toolName = "Map editor";

export function Emblem() {
  return (
    <svg viewBox="0 0 80 20" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <path d="M0 0h80v20H0z" fill="#cdbf9f" />
      <path d="M42 3h20v14H42z" fill="#ebe4d3" />
      <path d="M25 14L62 4v6z" fill="#ffd35c99" />
      <path d="M42 8V3h20v14H42v-5" fill="none" stroke="#3a362e" stroke-width=".9" />
      <path d="M30 2v5M33 16v3" stroke="#7c6a45" stroke-width="1.2" />
      <path d="M17 5l2 6 6 3" fill="none" stroke="#1f5cb8" stroke-width=".5" stroke-dasharray="1 .8" />
      <g stroke="#fff" stroke-width=".4">
        <circle cx="25" cy="14" r="2" fill="#1f5cb8" />
        <circle cx="54" cy="7.5" r="2" fill="#b8322a" />
      </g>
    </svg>
  );
}
