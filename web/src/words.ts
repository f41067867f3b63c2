/** Wording that every page and game shares. */
import type { Player } from "./api.gen.ts";

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text: string) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");
export const names = (seats: string[]) => new Intl.ListFormat("en").format(seats.map(capital));

/** What stands beside a seat's name. */
export const who = (
  { kind, name }: Player,
) => ({ person: name, bot: `${name} bot`, invited: "invited" }[kind]);

/** Never rounds a mere likelihood into a certainty. */
export function percent(share: number) {
  const rounded = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

export const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Seconds since 1970, in the reader's own time zone. */
export const localTime = (seconds: number) =>
  new Date(seconds * 1000).toLocaleString([], {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
