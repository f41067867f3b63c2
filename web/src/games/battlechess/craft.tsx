import "./craft.css";

/** Our own silhouettes, each the right half of a craft seen from above, nose up. */
const HALVES: Record<string, string> = {
  TF: "M0-12 8-8 10-3h8v-15l6 4v30l-6 4V5h-8L7 10 0 13z",
  TI: "M0-9 7-5 9 1h6l1-29 11 34-8 14-4-12H8L0 14z",
  TB: "M0-5h3v-11q7-10 14 0V-4l9 4v14l-9-3v8H3V8H0z",
  AG: "M0-24 6-19 8-4l7-3v-11h4v10l9 5v9L9 9l5 12-9-4H0z",
  TA: "M0-17 7-10 9 0h7l-3-18q15 11 13 26L15 20l2-12H9L5 19H0z",
  TD: "M0-28 4-9l5 4 9-14 2 16-8 7 15 16-19-7-4 4-4 7z",
  MB: "M0-22 5-15V-3h4v-11l3-6 3 6v9h3v-4l3-6 3 6v25H7l-2 5H0z",
  TP: "M0-29 5-7l20 26-16-6-4 8-5-4z",
};

/** A token: round for Red and square for Blue, so that colour is not the only sign. */
export function Craft({ kind, side, away }: { kind: string; side: string; away?: boolean }) {
  return (
    <g class={`craft ${side}`}>
      <rect x="-42" y="-42" width="84" height="84" rx={side === "red" ? 42 : 16} />
      <g transform={`translate(0 -9) scale(0.92 ${away ? -0.92 : 0.92})`}>
        <path d={HALVES[kind]} />
        <path d={HALVES[kind]} transform="scale(-1 1)" />
      </g>
      <text y="34">{kind}</text>
    </g>
  );
}
