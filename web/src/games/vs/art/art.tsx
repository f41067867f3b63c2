/** A card's picture, made from its name, type and team. It fills a box of any shape. */
import { useMemo } from "preact/hooks";
import { Figure } from "./figure.tsx";
import { type Choices, choices, colour, INK, skyline, star, teamHue, windows } from "./shapes.ts";

type Props = { title: string; type: string; team?: string };
type Scene = { chosen: Choices; hue: number };

const SIGNS = [
  "M6-24L-14 4H-2L-7 24L14-6H2z",
  "M-6-23H6L4 8H-4zM-5 13H5V23H-5z",
  "M0-22Q10-15 18-16Q20 12 0 23Q-20 12-18-16Q-10-15 0-22z",
  "M-24 0Q0-24 24 0Q0 24-24 0zM-7 0A7 7 0 1 0 7 0A7 7 0 1 0-7 0z",
  "M0-25Q4-12 13-4Q22 16 0 23Q-20 18-14-2Q-10 4-7 4Q-9-12 0-25z",
  "M-21-17H-9L5 0L-9 17H-21L-7 0zM-2-17H10L24 0L10 17H-2L12 0z",
  "M-17-8Q-17-16-10-16H11Q17-16 17-8V6L10 15V23H-10V15L-17 6zM-8-16V-4M0-16V-4M8-16V-4M-17 0H3V7",
  "M-14-21H14Q14-6 3 0Q14 6 14 21H-14Q-14 6-3 0Q-14-6-14-21z",
];
const BUILDINGS = [
  "M-17 130V-8H-12V-22H-5V-30H-1V-44H1V-30H5V-22H12V-8H17V130z",
  "M-34 130V-14L-27-32L-20-14V0H-12V-20L0-42L12-20V0H20V-14L27-32L34-14V130z",
  "M-38 130V8H-27A27 28 0 0 1-1-20V-34H1V-20A27 28 0 0 1 27 8H38V130z",
  "M-38 130V6L-24-4V6L-10-4V-34H-2V-4H6V-24H14V-4H38V130z",
  "M-17 130V-12L-31-20V-27L-8-34H8L31-27V-20L17-12V130z",
];
/** The body, and then the part that glows. */
const GEAR = [
  ["M-13 14H13V19H3V34H-3V19H-13z", "M-5 14V-26L0-37L5-26V14z"],
  ["M-26-13H14L20-9H30V-1H16L10 4H-4L-9 26H-22L-18 4L-28 0z", "M-18-8H8V-2H-18zM30-11L38-5L30 1z"],
  ["M0-30Q13-21 24-22Q27 16 0 31Q-27 16-24-22Q-13-21 0-30z", "M0-16L12 0L0 16L-12 0z"],
  [
    "M-19 8A19 19 0 1 0 19 8A19 19 0 1 0-19 8zM-12 8A12 12 0 1 0 12 8A12 12 0 1 0-12 8z",
    "M-13-20L-7-28H7L13-20L0-5z",
  ],
  ["M-22-14Q-13-38-4-14V-8H4V-14Q13-38 22-14V16H4V6H-4V16H-22z", "M-20 16L-13 38L-6 16zM6 16L13 38L20 16z"],
  [star(9, (at) => at % 2 ? 21 : 29), star(4, (at) => at % 2 ? 11 : 13)],
];

function Twist({ chosen: { among, between }, hue }: Scene) {
  const burst = (inner: number, outer: number) =>
    star(12, (at) => at % 2 ? inner : between(outer, outer + 14));
  return (
    <g stroke={INK} stroke-width="1.6" stroke-linejoin="round" transform={`rotate(${between(-16, 16)})`}>
      <path d={burst(31, 40)} fill={colour(0.68, 0.2, hue + 70)} />
      <path d={burst(23, 27)} fill={colour(0.94, 0.14, 98)} />
      <path d={among(SIGNS)} fill={colour(0.46, 0.19, hue)} fill-rule="evenodd" transform="scale(.88)" />
    </g>
  );
}

function Location({ chosen, hue }: Scene) {
  return (
    <>
      <circle cx={chosen.between(-24, 24)} cy="-18" r="20" fill={colour(0.94, 0.09, 95)} />
      <path d={skyline(chosen, -8, 22)} fill={colour(0.46, 0.1, hue + 30)} />
      <path d={chosen.among(BUILDINGS)} fill={colour(0.26, 0.06, hue + 50)} stroke={INK} />
      <path d={windows(chosen, -13.5, 0, 5, 6)} fill={colour(0.9, 0.15, 92)} />
      <path d={skyline(chosen, 32, 46)} fill={INK} />
    </>
  );
}

function Equipment({ chosen: { among, between }, hue }: Scene) {
  const [body, glow] = among(GEAR);
  return (
    <g stroke={INK} stroke-width="1.8" stroke-linejoin="round" transform={`rotate(${between(-30, 30)})`}>
      <circle r="34" fill={colour(0.9, 0.08, hue)} stroke="none" />
      <path d={body} fill={colour(0.55, 0.04, 260)} fill-rule="evenodd" />
      <path d={glow} fill={colour(0.78, 0.17, hue + 150)} />
    </g>
  );
}

function draw({ title, type, team = "" }: Props) {
  const chosen = choices(title), name = title.split(",")[0];
  const usual = { "plot twist": 305, location: 215, equipment: 65 }[type] ?? teamHue(team || name);
  const hue = usual + chosen.between(-40, 40), light = type === "character" ? 0.72 : 0.58;
  return (
    <svg class="vs-art" viewBox="-36 -46 72 88" aria-hidden="true">
      <path d="M-400-200H400V200H-400z" fill={colour(light, type ? 0.14 : 0, hue)} />
      <path
        d={star(14, (at) => at % 2 ? 22 : 420)}
        fill={colour(light + 0.09, type ? 0.13 : 0, hue + 18)}
        transform={`translate(0 -10) rotate(${chosen.between(0, 30)})`}
      />
      {type === "character" && (
        <>
          <circle cy="-14" r="30" fill={colour(0.93, 0.08, hue + 30)} />
          <path d={skyline(chosen, -4, 30)} fill={colour(0.5, 0.11, hue - 15)} />
          <Figure name={name} team={team} />
        </>
      )}
      {type === "plot twist" && <Twist chosen={chosen} hue={hue} />}
      {type === "location" && <Location chosen={chosen} hue={hue} />}
      {type === "equipment" && <Equipment chosen={chosen} hue={hue} />}
    </svg>
  );
}

export const Art = (props: Props) => useMemo(() => draw(props), [props.title, props.type, props.team]);
