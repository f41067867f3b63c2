/** Wording that every page and game shares. */
import type { Player, Result } from "./api.gen.ts";

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
/** A first word with a digit in it, such as the square a1, keeps its case. */
export const sentence = (text: string) =>
  (/^\w*\d/.test(text) ? text : capital(text)) + (/[.?!]$/.test(text) ? "" : ".");
export const names = (seats: string[]) => new Intl.ListFormat("en").format(seats.map(capital));

/** What stands beside a seat's name. */
export const who = (player?: Player) =>
  player && { person: player.name, bot: `${player.name} bot`, invited: "invited" }[player.kind];

/** How a game ended, for someone who played `seats`. */
export function outcome({ winners }: Result, seats: string[] = []) {
  if (!winners.length) return "a draw";
  if (seats.length !== 1) return `${names(winners)} won`;
  return winners.includes(seats[0]) ? "you win" : `you lose to ${names(winners)}`;
}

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
