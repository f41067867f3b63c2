/** What the pictures of every type of card are made from. */
import { seeded } from "../../../lists/seeded.ts";

export const INK = "#14121f";

/** Each team gets a steady colour from its name. */
export const teamHue = (team: string) => Math.round(seeded(`team ${team}`)() * 360);
export const colour = (light: number, chroma: number, hue: number) =>
  `oklch(${light} ${chroma} ${Math.round(hue)})`;

/** Choices that depend only on a name. */
export function choices(name: string) {
  const next = seeded(name);
  return {
    between: (low: number, high: number) => low + next() * (high - low),
    among: <T>(all: readonly T[]) => all[Math.floor(next() * all.length)],
    odds: (share: number) => next() < share,
  };
}
export type Choices = ReturnType<typeof choices>;

export function star(points: number, radius: (at: number) => number) {
  function corner(_: unknown, at: number) {
    const [angle, size] = [at * Math.PI / points, radius(at)];
    return `${(Math.sin(angle) * size).toFixed(1)} ${(-Math.cos(angle) * size).toFixed(1)}`;
  }
  return `M${Array.from({ length: 2 * points }, corner).join("L")}z`;
}

export function skyline({ between }: Choices, low: number, high: number) {
  const roofs = Array.from({ length: 26 }, () => `V${Math.round(between(low, high))}h11`);
  return `M-143 200${roofs.join("")}V200z`;
}

/** Lit windows, scattered in a box. */
export function windows({ odds }: Choices, left: number, top: number, across: number, down: number) {
  const pane = (_: unknown, at: number) =>
    odds(0.6) ? `M${left + at % across * 6} ${top + Math.floor(at / across) * 7}h3v4h-3z` : "";
  return Array.from({ length: across * down }, pane).join("");
}
