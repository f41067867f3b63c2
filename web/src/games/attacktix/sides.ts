import type { Figure, View } from "./types.gen.ts";

export const COLOURS: Record<string, string> = {
  red: "#d9483b",
  blue: "#3d7fe0",
  green: "#2f9e5b",
  yellow: "#e2b321",
};
/** The way that each seat looks across the table, clockwise from north. */
export const FACING: Record<string, number> = { red: 0, green: 90, blue: 180, yellow: 270 };

export const standing = (view: View) => Object.values(view.figures).filter(({ zone }) => zone === "play");
export const cardOf = (view: View, figure: Figure) => view.layout!.cards[figure.name];

export function levelAt(view: View, x: number, y: number) {
  const { case: box, size } = view.layout!;
  return box && Math.max(Math.abs(x - size / 2), Math.abs(y - size / 2)) < box[0] ? box[1] : 0;
}

export function marksOf(view: View, figure: Figure) {
  const marks = {
    "has the flag": figure.id === view.bearer,
    stunned: figure.stunned,
    evading: figure.evading,
    clamped: figure.holder,
    raging: figure.raging,
    "no missile": figure.missile === "lost",
  };
  return Object.entries(marks).filter(([, so]) => so).map(([mark]) => mark);
}
