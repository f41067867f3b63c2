/** A masked figure. The team gives its colours and badge, and the name all the rest. */
import type { ComponentChildren } from "preact";
import { choices, colour, INK, star, teamHue } from "./shapes.ts";

const SKINS = ["#f6cfae", "#e8b088", "#c98a5c", "#96603c", "#6b4229", "#f2c9a0", "#9cc7a4", "#a7b4e6"];
const HAIR_COLOURS = ["#241c26", "#51301e", "#e8c04a", "#c9472a", "#e9e9f2", "#241c26", "#3a2c6e"];
const FACES = [
  "M-12-19Q-12-33 0-33Q12-33 12-19L11-6L5 3H-5L-11-6z",
  "M-11.5-19Q-12-33 0-33Q12-33 11.5-19Q11-3 0 3Q-11-3-11.5-19z",
];
/** Behind the head, and then over the brow. */
const HAIR = [
  ["", "M-13-16Q-17-38 0-37Q17-39 13-16L10-25Q0-22-5-28L-10-24z"],
  ["", "M-13-17L-18-32L-11-31L-10-42L-3-35L3-45L6-35L15-40L13-31L18-29L13-17L9-26L0-23L-9-26z"],
  [
    "M-14-26Q-26-2-21 20Q-10 14 0 16Q14 14 27 18Q20 0 15-26z",
    "M-14-10Q-19-39 1-37Q19-37 14-10Q10-24 3-28Q-6-22-11-21z",
  ],
  ["M-20-18A20 20 0 1 1 20-18Q19-6 10-4H-10Q-19-6-20-18z", "M-13-21Q-12-36 0-36Q12-36 13-21Q0-32-13-21z"],
  ["M4-34Q26-48 28-22Q28-6 36 4Q16 0 16-24z", "M-13-16Q-15-37 0-36Q15-37 13-16Q8-27 0-29Q-8-27-13-16z"],
];
const CRESTS = [
  "",
  "M-3-26L0-46L3-26L0-21z",
  "M-11-14L-23-31L-11-24zM11-14L23-31L11-24z",
  "M-9-28Q-22-30-19-45Q-14-35-5-32zM9-28Q22-30 19-45Q14-35 5-32z",
  "M-12-25L-14-39L-6-32L0-43L6-32L14-39L12-25Q0-29-12-25z",
];
const CAPES = [
  "",
  "M-8 8L-27-13L-29 12Q-50 20-56 130H56Q50 20 29 12L27-13L8 8z",
  "M-20 12Q-52 10-74 54L-56 50L-62 130H50Q48 18 20 12z",
  "M-14 22Q-30-16-66-30Q-64-10-54-4L-62-2Q-56 14-44 16L-50 22L-30 40H30L50 22L44 16Q56 14 62-2L54-4Q64-10 66-30Q30-16 14 22z",
  "",
];
const TRIMS = [
  "M-27 14L0 48L27 14L17 11L0 32L-17 11z",
  "M-13 10L-17 130H17L13 10Q0 20-13 10z",
  "M-27 14Q-39 18-41 38L-25 34L0 44L25 34L41 38Q39 18 27 14L10 8Q0 17-10 8z",
  "M-17 10Q-42 4-46 32Q-30 34-19 24zM17 10Q42 4 46 32Q30 34 19 24z",
  "M-27 14L25 70V54L-15 10z",
];
const TORSO = "M-7 5Q-12 11-27 14Q-39 18-41 40L-43 130H43L41 40Q39 18 27 14Q12 11 7 5Q0 13-7 5z";
const EYES = "M-9.5-18L-2.5-15.5Q-7-12-9.5-18zM9.5-18L2.5-15.5Q7-12 9.5-18z";
const MOUTHS = ["M-3.5-4H3.5", "M-4-4.5Q0-2 4.5-5.5", "M-4-3Q0-5.5 4-3"];

export function Figure({ name, team }: { name: string; team: string }) {
  const { among, between, odds } = choices(name), badge = choices(team || name);
  const hue = teamHue(team || name) + between(-22, 22), other = hue + among([60, 150, 180, 210]);
  const suit = among([colour(0.5, 0.17, hue), colour(0.36, 0.12, hue), colour(0.3, 0.04, hue)]);
  const trim = among([colour(0.85, 0.16, 92), colour(0.93, 0.02, hue), colour(0.68, 0.18, other)]);
  const [cloth, glow, steel] = [
    colour(0.42, 0.16, other),
    colour(0.93, 0.15, other),
    colour(0.76, 0.04, hue),
  ];
  const [skin, hair, face, [behind, brow]] = [among(SKINS), among(HAIR_COLOURS), among(FACES), among(HAIR)];
  const shape = (d: string, fill: string) => <path d={d} fill={fill} />;
  const flat = (d: string, fill: string) => <path d={d} fill={fill} stroke="none" />;
  const crest = shape(among(CRESTS), trim), mouth = shape(`${among(MOUTHS)}M1-12L2-8H0`, "none");
  const unmasked: ComponentChildren[] = [
    shape(face, skin),
    flat(
      among(["M-13-22L0-18L13-22L11-12L4-11L0-14L-4-11L-11-12z", "M-12-20H12V-12H-12z"]),
      odds(0.5) ? INK : cloth,
    ),
    flat(EYES, "#fff"),
    mouth,
    shape(brow, hair),
  ];
  const head = among([
    unmasked,
    unmasked,
    unmasked,
    [shape(face, suit), shape("M-9-9L0-12L9-9L7-2L3 3H-3L-7-2z", skin), flat(EYES, "#fff"), mouth, crest],
    [
      shape("M-14-20Q-14-35 0-35Q14-35 14-20V-4L5 4H-5L-14-4z", odds(0.5) ? steel : suit),
      shape(among(["M-11-20H11V-14H3V-2H-3V-14H-11z", "M-12-21L0-17L12-21L10-12L0-9L-10-12z"]), glow),
      crest,
    ],
    [
      shape("M0-41Q17-33 19-10Q20 6 0 14Q-20 6-19-10Q-17-33 0-41z", cloth),
      shape("M0-28Q11-22 11-10Q9 2 0 6Q-9 2-11-10Q-11-22 0-28z", INK),
      flat(EYES, glow),
    ],
    [
      shape("M-17-22H17V-10H-17zM-1-33V-42H1V-33z", trim),
      shape("M-13-29L-8-34H8L13-29V-3L7 3H-7L-13-3z", steel),
      shape("M-10-21H-2V-15H-10zM10-21H2V-15H10z", glow),
      shape("M-7-8H7V-2H-7zM-2.5-8V-2M2.5-8V-2", suit),
    ],
  ]);
  const [points, inner] = [badge.among([2, 3, 4, 5, 6]), badge.between(2.2, 4)];
  return (
    <g
      transform={`rotate(${between(-6, 6)}) scale(${among([-1, 1])} 1)`}
      stroke={INK}
      stroke-width="1.3"
      stroke-linejoin="round"
      stroke-linecap="round"
    >
      {shape(among(CAPES), cloth)}
      {head === unmasked && shape(behind, hair)}
      {shape("M-6.5-4V14H6.5V-4z", head === unmasked ? skin : suit)}
      <g transform={`scale(${between(0.78, 1.08)} 1)`}>
        {shape(TORSO, suit)}
        {shape(among(TRIMS), trim)}
        {shape("M-26 36L-24 130M26 36L24 130", "none")}
        {flat("M12 11L27 14Q39 18 41 40L43 130H14Q26 40 12 11z", "#0004")}
      </g>
      <g transform="translate(0 26)">
        <circle r="8.5" fill={INK} stroke={trim} />
        {flat(star(points, (at) => at % 2 ? inner : 7), trim)}
      </g>
      <g transform={`rotate(${between(-7, 7)})`}>
        {head}
        {flat("M6-30Q12-27 12-19L11-6L3 3Q9-12 6-30z", "#0003")}
      </g>
      {odds(0.4) && (
        <g transform="translate(-28 16)">
          {flat(star(9, (at) => at % 2 ? 11 : between(15, 22)), glow)}
          {shape("M-6 5L-9 60H7L6 5z", suit)}
          {shape("M-8-4Q-8-8-4-8H5Q8-8 8-4V4L5 9H-5L-8 4zM-4-8V-2M0-8V-2M4-8V-2M-8 0H2V4", trim)}
        </g>
      )}
    </g>
  );
}
