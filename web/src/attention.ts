/** The player's tables, kept fresh on every page, and telling them when they are wanted at one. */
import { computed, effect, signal } from "@preact/signals";
import { lobby, poll } from "./api.ts";
import type { Summary } from "./api.gen.ts";
import { kept, tokens } from "./memory.ts";
import { me, playerKnown } from "./player.ts";
import { capital } from "./words.ts";

const EVERY = 10_000, MOST_TOKENS = 200;

/** Null until the host has answered. */
export const yourTables = signal<Summary[] | null>(null);
/** How many tables that are finished or put away to ask for. */
export const pastWanted = signal(20);
export const shownTable = signal<{ id: string; title: string; asked: string } | null>(null);

/** A bot can wait, so it sets off no title or notification from another page. */
const callsForYou = (table: Summary) => table.asked && table.with_people && !table.put_away && !table.result;
export const wantedAt = computed(() => yourTables.value?.filter(callsForYou) ?? []);

effect(() => {
  const table = shownTable.value, others = wantedAt.value.filter(({ id }) => id !== table?.id);
  const asked = table ? table.asked : others[0]?.asked;
  document.title = (others.length ? `(${others.length}) ` : "") + (asked ? `${capital(asked)} · ` : "") +
    (table?.title ?? "Tablejudge");
});

const askedToNotify = kept("notify", false);
/** Browsers allow them only over HTTPS, or on the host's own computer. */
export const canNotify = isSecureContext && "Notification" in globalThis;
export const notifying = signal(canNotify && askedToNotify.get() && Notification.permission === "granted");

/** False if the browser refuses. */
export async function setNotifying(wanted: boolean) {
  askedToNotify.set(notifying.value = wanted && await Notification.requestPermission() === "granted");
  return notifying.value === wanted;
}

/** It goes through a service worker, since phones take no other kind. Tabs share the tag, so it shows once. */
export async function notify(table: string, title: string, body: string) {
  if (!notifying.value || document.hasFocus()) return;
  await navigator.serviceWorker.register("notifications.js");
  const data = new URL(`#/table/${table}`, location.href).href;
  await (await navigator.serviceWorker.ready).showNotification(title, { body, tag: table, data });
}

async function notifyOfNew(before: Summary[], now: Summary[]) {
  const { games } = await lobby, key = ({ id, asked, moved }: Summary) => `${id} ${asked} ${moved}`;
  const known = new Set(before.map(key));
  for (const table of now.filter((table) => callsForYou(table) && !known.has(key(table)))) {
    const title = table.title || games.find(({ name }) => name === table.game)?.title;
    await notify(table.id, capital(table.asked), `${title}, against ${table.against.join(", ")}`);
  }
}

let latest = 0, timer: ReturnType<typeof setTimeout> | undefined;

export async function refreshTables() {
  const own = ++latest;
  clearTimeout(timer);
  timer = setTimeout(refreshTables, EVERY);
  try {
    await playerKnown;
    const held = Object.entries(tokens.get()).slice(-MOST_TOKENS);
    const now = me.value || held.length
      ? await poll<Summary[]>(`summaries?past=${pastWanted.value}`, { tokens: Object.fromEntries(held) })
      : [];
    if (own !== latest) return;
    const before = yourTables.value ?? now;
    yourTables.value = now;
    await notifyOfNew(before, now);
  } catch {
    // The host is away. The last answer stands until the next.
  }
}

addEventListener("hashchange", refreshTables);
document.addEventListener("visibilitychange", refreshTables);
refreshTables();
