/** For the list builder: a figure on its base, in its own colour and proportions. */
import type { CatalogueItem } from "../../api.gen.ts";

/** How many units of the picture make a tix. */
const TIX = 13;

export function Picture({ item: { art, facets } }: { item: CatalogueItem }) {
  const [height, girth, base] = [art.height, art.girth, art.base].map((length) => Number(length) * TIX);
  const colour = String(art.colour), attack = facets.Attack[0], arm = -0.6 * height;
  return (
    <svg viewBox="-70 -66 140 76" preserveAspectRatio="xMidYMid slice">
      <path d="M-90-80H90V20H-90z" fill={`color-mix(in oklch, ${colour} 25%, #27323a)`} />
      <circle cy="-26" r="36" fill="#fff2" />
      <path d="M-90-4H90V20H-90z" fill="#52705f" />
      <g transform={`translate(0 4) scale(${Math.min(1.25, 62 / height)})`} stroke="#0007" stroke-width=".7">
        <ellipse rx={base + 4} ry="3" fill="#0005" stroke="none" />
        <rect x={-base} y="-5" width={2 * base} height="5" rx="1.5" fill="#1b1d21" />
        <rect
          x={-girth}
          y={9 - height}
          width={2 * girth}
          height={height - 14}
          rx={girth * 0.8}
          fill={colour}
        />
        <circle cy={5 - height} r="5.5" fill={colour} />
        {attack !== "No attack" && <rect y={arm} width={girth + 9} height="4.5" rx="2" fill={colour} />}
        {attack === "Striker" && (
          <path
            d={`M${girth + 7} ${arm + 3}l15-23`}
            stroke="#bfeaff"
            stroke-width="2.6"
            stroke-linecap="round"
          />
        )}
        {attack === "Launcher" && (
          <>
            <rect x={girth + 3} y={arm - 3} width="13" height="6" rx="1" fill="#1b1d21" />
            <path
              d={`M${girth + 19} ${arm}h22`}
              stroke="#ffd35c"
              stroke-width="2"
              stroke-dasharray="3 3 3 3 10"
            />
          </>
        )}
      </g>
    </svg>
  );
}
