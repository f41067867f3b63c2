/** A mission as the map editor holds it: shapes that can be listed and moved. */
import { patch } from "../../changes.ts";
import { apart, type Area, type Point } from "./points.ts";
import type { Mission, Piece } from "./types.gen.ts";

export type List = "buildings" | "walls" | "doors" | "windows" | "cover" | "objectives" | "lines";

/** One thing on the map. `numbers` alternate between x and y, and `path` is where they lie in the mission. */
export type Shape = {
  id: string;
  list?: List;
  index: number;
  path: (string | number)[];
  numbers: number[];
  boxed: boolean;
};

export function shapesOf(mission: Mission): Shape[] {
  const shape = (numbers: number[], boxed: boolean, ...path: (string | number)[]): Shape => ({
    id: path.join("."),
    list: path.length > 1 ? path[0] as List : undefined,
    index: Number(path[1]),
    path,
    numbers,
    boxed,
  });
  return [
    ...(["assaulter", "defender", "qrf"] as const).flatMap((zone) =>
      mission[zone] ? [shape(mission[zone], true, zone)] : []
    ),
    ...mission.lines.flatMap((line, n) => [
      shape(line.assaulter, true, "lines", n, "assaulter"),
      shape(line.defender, true, "lines", n, "defender"),
    ]),
    ...mission.objectives.map(({ area }, n) => shape(area, true, "objectives", n, "area")),
    ...mission.buildings.map(({ area }, n) => shape(area, true, "buildings", n, "area")),
    ...mission.walls.map((line, n) => shape(line, false, "walls", n)),
    ...mission.cover.map(({ line }, n) => shape(line, false, "cover", n, "line")),
    ...mission.doors.map(({ at }, n) => shape(at, false, "doors", n, "at")),
    ...mission.windows.map(({ at }, n) => shape(at, false, "windows", n, "at")),
  ];
}

export const boxed = (
  [x1, y1, x2, y2]: number[],
): Area => [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];

/** How far along a line the place nearest to a point is, from 0 to 1. */
function shareAlong([x1, y1, x2, y2]: Area, [x, y]: Point) {
  const dx = x2 - x1, dy = y2 - y1;
  return Math.min(1, Math.max(0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1)));
}

const placeAlong = ([x1, y1, x2, y2]: Area, share: number): Point => [
  +(x1 + share * (x2 - x1)).toFixed(2),
  +(y1 + share * (y2 - y1)).toFixed(2),
];
const nearestOn = (line: Area, point: Point) => placeAlong(line, shareAlong(line, point));
const distanceTo = (line: Area, point: Point) => apart(nearestOn(line, point), point);
const nearest = (lines: Area[], point: Point): Area | undefined =>
  lines.toSorted((a, b) => distanceTo(a, point) - distanceTo(b, point))[0];

/** Where the pointer snaps to: the nearest place on any of the lines. */
export function snapTo(lines: Area[], point: Point): Point {
  const line = nearest(lines, point);
  return line ? nearestOn(line, point) : point;
}

function linesOf({ list, numbers }: Pick<Shape, "list" | "numbers">): Area[] {
  const [w, s, e, n] = numbers;
  if (list === "buildings") return [[w, s, e, s], [e, s, e, n], [w, n, e, n], [w, s, w, n]];
  return list === "walls" ? [[w, s, e, n]] : [];
}

export const wallsOf = (mission: Mission) => shapesOf(mission).flatMap(linesOf);
const isOpening = ({ list }: Shape) => list === "doors" || list === "windows";

/** With a shape at new `numbers`. The doors and windows that are `near` its walls keep their place in them. */
export function reshaped(mission: Mission, shape: Shape, numbers: number[], near: number): Mission {
  const before = linesOf(shape), after = linesOf({ ...shape, numbers });
  return shapesOf(mission).filter(isOpening).reduce((next, opening) => {
    const at = opening.numbers as Point, wall = before.findIndex((line) => distanceTo(line, at) <= near);
    return wall < 0
      ? next
      : patch(next, [[opening.path, placeAlong(after[wall], shareAlong(before[wall], at))]]);
  }, patch(mission, [[shape.path, numbers]]));
}

/** Without a shape, and without the doors and windows that it alone held. */
export function without(mission: Mission, shape: Shape, near: number): Mission {
  if (!shape.list) return { ...mission, qrf: null };
  const rest = { ...mission, [shape.list]: mission[shape.list].toSpliced(shape.index, 1) };
  const isOn = (walls: Area[], at: Point) => walls.some((wall) => distanceTo(wall, at) <= near);
  const stays = ({ at }: { at: Point }) => !isOn(linesOf(shape), at) || isOn(wallsOf(rest), at);
  return { ...rest, doors: rest.doors.filter(stays), windows: rest.windows.filter(stays) };
}

/** The doors, windows and cover to draw. A door or window lies along the nearest wall. */
export function piecesOf(mission: Mission): Piece[] {
  const walls = wallsOf(mission);
  const piece = (kind: Piece["kind"], line: Area, depth = 0) => ({
    kind,
    line,
    depth,
    crossable: false,
    name: "",
  });
  const openings = (kind: Piece["kind"], list: "doors" | "windows") =>
    mission[list].map(({ at: [x, y], width }) => {
      const [x1, y1, x2, y2] = nearest(walls, [x, y]) ?? [0, 0, 1, 0], angle = Math.atan2(y2 - y1, x2 - x1);
      const [dx, dy] = [Math.cos(angle), Math.sin(angle)].map((part) => +(part * width / 2).toFixed(4));
      return piece(kind, [x - dx, y - dy, x + dx, y + dy]);
    });
  return [
    ...openings("door", "doors"),
    ...openings("window", "windows"),
    ...mission.cover.map(({ line, depth }) => piece("cover", line, depth)),
  ];
}

export type Label = { text: string; at: Point };

/** In inches, as the map draws them. */
const LETTER_WIDTH = 0.38, LINE_HEIGHT = 0.7, BELOW_EDGE = 0.8;

/** A label at the top of each area, moved down as far as it must be to clear those before it. */
export function labelled(areas: { text: string; area: Area }[]): Label[] {
  const labels: Label[] = [];
  for (const { text, area: [west, , east, north] } of areas) {
    const at: Point = [(west + east) / 2, north - BELOW_EDGE];
    const overlaps = (other: Label) =>
      Math.abs(other.at[0] - at[0]) < (other.text.length + text.length + 1) * LETTER_WIDTH / 2 &&
      Math.abs(other.at[1] - at[1]) < LINE_HEIGHT - 0.01;
    while (labels.some(overlaps)) at[1] -= LINE_HEIGHT;
    labels.push({ text, at });
  }
  return labels;
}
