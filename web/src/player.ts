/** The player whom this browser is signed in as. The host knows them by a cookie that scripts cannot read. */
import { signal } from "@preact/signals";
import { call, type Problem } from "./api.ts";
import type { Me } from "./api.gen.ts";
import { forgetEverything, forgetTokens, keepToken, kept, tokens } from "./memory.ts";

const SEATS_AT_ONCE = 200;

/** Null until the first thing that needs a profile. No page is drawn before it is known. */
export const me = signal<Me | null>(null);
export const playerKnown = call<Me | null>("me").then((found) => void (me.value = found));
/** What is typed in a form's name field. It becomes the player's name when the form is sent. */
export const typedName = signal("");

/** The name that a browser kept before it had a profile. */
const localName = kept("name", "");
const seatsMoved = kept("seats-moved", false);
let making: Promise<Me> | undefined;

export async function rename(name: string) {
  return me.value = await call<Me>("me", undefined, { name });
}

function make() {
  const name = localName.get();
  return rename(name).catch((problem: Problem) =>
    problem.status === 400 ? rename("") : Promise.reject(problem)
  );
}

/** Await this before any call that needs a profile. It makes one on first use. */
export async function ensurePlayer(): Promise<Me> {
  await playerKnown;
  await making;
  const name = typedName.value.trim();
  if (name && name !== me.value?.name) return rename(name);
  return me.value ?? (making ??= make().finally(() => making = undefined));
}

/** Move seats into the profile. A token stays in this browser only if the profile cannot stand for it. */
async function moveSeats(held: [string, string][]) {
  if (!me.value) await ensurePlayer();
  for (let start = 0; start < held.length; start += SEATS_AT_ONCE) {
    const tokens = Object.fromEntries(held.slice(start, start + SEATS_AT_ONCE));
    forgetTokens(await call<string[]>("me/seats", undefined, { tokens }));
  }
}

export async function keepSeat(table: string, token: string) {
  keepToken(table, token);
  await moveSeats([[table, token]]).catch(() => seatsMoved.set(false)); // the token serves meanwhile
}

export async function sitDown(table: string, token: string, page = "table") {
  await keepSeat(table, token);
  location.hash = `#/${page}/${table}`;
}

/** Someone who has only watched gets no profile for it. */
export async function moveHeldSeats() {
  await playerKnown;
  const held = Object.entries(tokens.get());
  if (held.length && (me.value || !seatsMoved.get())) await moveSeats(held);
  seatsMoved.set(true);
}

/** Load the site again, so that no page holds anything of the last player's. */
export function startAfresh(hash = "#/") {
  history.replaceState(null, "", hash);
  location.reload();
}

export function leaveDevice() {
  forgetEverything();
  startAfresh();
}

/** The player may have been renamed or signed out from another tab or device. */
export async function refreshPlayer() {
  const before = me.value, found = await call<Me | null>("me");
  if (me.value !== before) return;
  if (before && before.id !== found?.id) location.reload();
  else me.value = found;
}
