/** The player whom this browser is signed in as. The host knows them by a cookie that scripts cannot read. */
import { signal } from "@preact/signals";
import { call } from "./api.ts";
import type { Me } from "./api.gen.ts";
import { forgetTokens, keepToken, playerName } from "./memory.ts";

/** Null until the first thing that needs a profile. No page is drawn before it is known. */
export const me = signal<Me | null>(null);
export const playerKnown = call<Me | null>("me").then((found) => void (me.value = found));

let making: Promise<Me> | undefined;

/** Await this before any call that needs a profile. It makes one on first use. */
export async function ensurePlayer(): Promise<Me> {
  await playerKnown;
  if (me.value) return me.value;
  making ??= call<Me>("me", undefined, { name: playerName.get() }).finally(() => making = undefined);
  return me.value = await making;
}

/** Move seats into the profile. A token stays in this browser only if the profile cannot stand for it. */
export async function keepSeats(tokens: Record<string, string>) {
  await ensurePlayer();
  forgetTokens(await call<string[]>("me/seats", undefined, { tokens }));
}

export async function keepSeat(table: string, token: string) {
  keepToken(table, token);
  await keepSeats({ [table]: token }).catch(() => {}); // the token serves until the next visit
}

export async function sitDown(table: string, token: string, page = "table") {
  await keepSeat(table, token);
  location.hash = `#/${page}/${table}`;
}
