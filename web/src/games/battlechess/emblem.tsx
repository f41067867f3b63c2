import { Craft } from "./craft.tsx";
import "./craft.css";

const PLACED = [
  ["MB", "red", 250, 150],
  ["TI", "red", 350, 50],
  ["TD", "blue", 550, 150],
  ["TF", "blue", 450, 50],
] as const;

export function Emblem() {
  return (
    <svg viewBox="0 0 800 200" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      {[...Array(16).keys()].map((n) => (
        <rect
          key={n}
          x={n % 8 * 100}
          y={n > 7 ? 100 : 0}
          width="100"
          height="100"
          shape-rendering="crispEdges"
          fill={(n + (n >> 3)) % 2 ? "#2b3650" : "#222b41"}
        />
      ))}
      <path d="M290 150H510" stroke="#ffd35c" stroke-width="5" stroke-dasharray="14 9" />
      {PLACED.map(([kind, side, x, y]) => (
        <g key={kind} transform={`translate(${x} ${y})`}>
          <Craft kind={kind} side={side} />
        </g>
      ))}
    </svg>
  );
}
