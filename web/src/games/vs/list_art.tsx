/** For the list builder: a card's picture, and the fields for a card that no pack has. */
import { useState } from "preact/hooks";
import type { CatalogueItem } from "../../api.gen.ts";
import { seeded } from "../../lists/seeded.ts";
import { teamHue } from "./hue.ts";
import { readStats, StatFields, writeStats } from "./stats.tsx";
import "./stats.css";

const ARMS = [
  "M-9-9L-19 2L-8 10M9-9L19 2L8 10",
  "M-9-9L-17 10M9-9L20-17L22-31",
  "M-9-9L-22-4L-19-19M9-9L22-4L19-19",
  "M-9-9L-18 1L-4 2M9-9L32-13",
];
const CAPES = [
  "",
  "M-10-12Q-34 8-30 34H22Q20 8 10-12z",
  "M-8-10L-44-22L-30-2L-10 6M8-10L44-22L30-2L10 6",
  "",
];
const HEADS = [
  "",
  "M-6-24L-8-34L-1-27M6-24L8-34L1-27",
  "M-8-16Q-10-32 0-33Q10-32 8-16z",
  "M-11-24H11V-26H5V-33H-5V-26H-11z",
];
const HUES: Record<string, number> = { "Plot twist": 300, Location: 190, Equipment: 70 };

function star(points: number, radius: (at: number) => number) {
  const corner = (_: unknown, at: number) =>
    [Math.cos, Math.sin].map((wave) => (wave(at * Math.PI / points) * radius(at)).toFixed(1)).join(" ");
  return `M${Array.from({ length: 2 * points }, corner).join("L")}z`;
}

export function Picture({ item: { name, facets } }: { item: CatalogueItem }) {
  const next = seeded(name),
    kind = facets.Type?.[0],
    pick = (all: string[]) => all[Math.floor(next() * all.length)];
  const hue = (HUES[kind] ?? teamHue(facets.Team?.[0] ?? "")) + 36 * next() - 18;
  const colour = (light: number, chroma = 0.12) => `oklch(${light} ${chroma} ${hue})`;
  const skyline = (low: number, range: number) =>
    `M-90 40${Array.from({ length: 15 }, () => `V${Math.round(low - next() * range)}h12`).join("")}V40z`;
  const dark = colour(0.22, 0.05), bright = colour(0.93, 0.07);
  return (
    <svg viewBox="-70 -38 140 76" preserveAspectRatio="xMidYMid slice">
      <path d="M-90-50H90V50H-90z" fill={colour(0.55)} />
      <path
        d={star(12, (at) => at % 2 ? 14 : 170)}
        fill={colour(0.63)}
        transform={`rotate(${next() * 30})`}
      />
      {kind === "Character" && (
        <>
          <circle cy="-6" r="27" fill={colour(0.82, 0.1)} />
          <path d={skyline(34, 22)} fill={colour(0.4, 0.09)} />
          <g
            transform={`translate(0 2) scale(${(next() < 0.5 ? -1 : 1) * (0.9 + next() * 0.3)} 1)`}
            fill={dark}
          >
            <path d={pick(CAPES)} fill={colour(0.33, 0.11)} />
            <path
              d={pick(ARMS)}
              fill="none"
              stroke={dark}
              stroke-width="6"
              stroke-linejoin="round"
              stroke-linecap="round"
            />
            <path d="M-12-12H12L7 10L13 40H4L0 18L-4 40H-13L-7 10z" />
            <circle cy="-21" r="7" />
            <path d={pick(HEADS)} />
            <path
              d={star(2 + Math.floor(next() * 4), (at) => at % 2 ? 2.2 : 5)}
              fill={bright}
              transform="translate(0 -3)"
            />
          </g>
        </>
      )}
      {kind === "Plot twist" && (
        <>
          <path
            d={star(11, (at) => at % 2 ? 17 : 26 + next() * 18)}
            fill={bright}
            stroke={dark}
            stroke-width="2"
          />
          <path d="M4-17L-9 3H-1L-4 17L9-4H1z" fill={dark} transform={`rotate(${next() * 50 - 25})`} />
        </>
      )}
      {kind === "Location" && (
        <>
          <circle cx={next() * 70 - 25} cy="-16" r="13" fill={bright} />
          <path d={skyline(16, 40)} fill={colour(0.4, 0.09)} />
          <path d={skyline(32, 34)} fill={dark} />
        </>
      )}
      {kind === "Equipment" && (
        <>
          <path
            d={star(6 + Math.floor(next() * 5), (at) => at % 2 ? 22 : 29)}
            fill={dark}
            stroke={dark}
            stroke-width="4"
          />
          <circle r="11" fill={colour(0.55)} stroke={bright} stroke-width="5" />
        </>
      )}
    </svg>
  );
}

export function Details(props: { name: string; details: string; onChange: (details: string) => void }) {
  const [stats, setStats] = useState(readStats(props.details));
  return (
    <>
      <p class="small muted">
        Give its stats here, or when you first need it. Your opponent sees a card only once it is played.
      </p>
      <StatFields
        name={props.name}
        stats={stats}
        onChange={(next) => {
          setStats(next);
          props.onChange(writeStats(next));
        }}
      />
    </>
  );
}
