/** For the list builder: a unit as its faction's counter on a map, and a card as a plan of arrows. */
import type { CatalogueItem } from "../../api.gen.ts";
import { seeded } from "../../lists/seeded.ts";

export function Picture({ item: { name, facets } }: { item: CatalogueItem }) {
  const next = seeded(name),
    isUnit = facets.Type[0] === "Unit",
    between = (low: number, high: number) => Math.round(low + next() * (high - low));
  const factions = facets.Faction, hue = factions.length === 1 ? seeded(factions[0])() * 360 : 80;
  const colour = (light: number, chroma = 0.08) => `oklch(${light} ${chroma} ${hue})`;
  const buildings = [-66, -34, 22, 48].map((x) =>
    `M${x} ${between(-40, 14)}h${between(14, 26)}v${between(14, 28)}H${x}z`
  );
  const barrel = between(22, 34);
  return (
    <svg viewBox="-70 -38 140 76" preserveAspectRatio="xMidYMid slice">
      <path d="M-90-50H90V50H-90z" fill={isUnit ? colour(0.76, 0.05) : colour(0.32, 0.03)} />
      <path d={buildings.join("")} fill="#fff3" stroke="#0004" stroke-width="1.2" />
      {isUnit
        ? (
          <g transform={`rotate(${between(-30, 10)})`}>
            <path d="M0 0L90-26V26z" fill="#ffd35c66" />
            <circle r="25" fill={colour(0.5, 0.11)} stroke="#fff" stroke-width="2" />
            <g fill={colour(0.25, 0.03)} stroke={colour(0.85, 0.04)}>
              <rect x="-15" y="-8" width="9" height="16" rx="2" />
              <path d="M-2-15L17 0L14 5L-3-6zM-2 15L11 9L8 3L-3 7z" />
              <ellipse cx="-3" rx="7" ry="15" />
              <rect x="3" y="3" width={barrel} height="3.6" fill="#15171b" />
              <circle cx="-2" r="7" fill={colour(0.38, 0.05)} />
            </g>
          </g>
        )
        : (
          <g fill="none" stroke="#ffd35c" stroke-width="3" stroke-linejoin="round">
            <path d={`M-44 ${between(-20, 24)}Q-14 ${between(-44, 44)} 2 0H12`} stroke-dasharray="6 4" />
            <path d="M9-6L16 0L9 6" />
            <g stroke="#f0776c" stroke-width="2">
              <circle cx="34" r="10" />
              <path d="M34-15v9M34 15v-9M19 0h9M49 0h-9" />
            </g>
          </g>
        )}
    </svg>
  );
}
