/** Wording that every page and game shares. */
import type { Clock, Player, Result } from "./api.gen.ts";

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
/** A first word with a digit in it, such as the square a1, keeps its case. */
export const sentence = (text: string) =>
  (/^\w*\d/.test(text) ? text : capital(text)) + (/[.?!…]$/.test(text) ? "" : ".");
export const names = (seats: string[]) => new Intl.ListFormat("en").format(seats.map(capital));

/** The bots, as players know them. */
export const LEVELS: Record<string, string> = { random: "Easy", greedy: "Normal", search: "Hard" };
export const botTitle = (bot: string) => `${LEVELS[bot] ?? bot} bot`;

/** What stands beside a seat's name. */
export const who = (player?: Player) =>
  player && { person: player.name, bot: botTitle(player.name), invited: "invited" }[player.kind];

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

const SPANS = [[86_400, "day"], [3600, "hour"], [60, "minute"]] as const;

function inUnits(seconds: number) {
  const [size, unit] = SPANS.find(([size]) => Math.abs(seconds) >= size) ?? SPANS[2];
  return [Math.round(seconds / size), unit] as const;
}

/** Such as "3 hours ago", or the date once it is a week past. */
export function ago(moment: number, now = Date.now() / 1000) {
  if (now - moment < 60) return "just now";
  if (now - moment < 7 * 86_400) return new Intl.RelativeTimeFormat("en").format(...inUnits(moment - now));
  return new Date(moment * 1000).toLocaleDateString([], { day: "numeric", month: "short", year: "numeric" });
}

export function pace(live: boolean, clock: Clock | null) {
  const [count, unit] = inUnits((clock?.hours ?? 0) * 3600);
  return `${live ? "Live" : "Slow"}, ${
    clock ? `${count} ${unit}${count === 1 ? "" : "s"} a move` : "no clock"
  }`;
}

/** When a game can be claimed (TJ-13), for whoever is about to agree to it. */
export const claimTerms = (live: boolean, clock: boolean) =>
  live
    ? "Whoever leaves for 5 minutes when it is their move can lose the game."
    : clock
    ? ""
    : "A game that waits 7 days for a move can be claimed by the other player.";
