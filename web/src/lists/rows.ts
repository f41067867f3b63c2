/** The rows of the list as it is drawn: the host's last reading, with the taps that it has yet to answer. */
import type { Change, Entry } from "../api.gen.ts";

/** A change, with what to show of a new row until the host has read it. */
export type Tap = Partial<Change> & { name: string; part: string; cost?: number | null };

export const keyOf = ({ part, name }: { part: string; name: string }) => `${part}\n${name}`;

const NEW = { count: 0, known: true, note: "", details: "", rows: [], suggestions: [], lacks: "" };

export function withTaps(entries: Entry[], taps: Tap[]): Map<string, Entry> {
  const rows = new Map<string, Entry>();
  for (const entry of entries) {
    rows.set(keyOf(entry), { ...entry, count: entry.count + (rows.get(keyOf(entry))?.count ?? 0) });
  }
  for (const { name, part, by, group = "", cost = null } of taps) {
    const key = keyOf({ name, part }), old = rows.get(key) ?? { ...NEW, name, part, group, cost };
    if (by) rows.set(key, { ...old, count: Math.max(0, old.count + by) });
  }
  return rows;
}

/** Taps that follow each other on one entry, as one. */
export function joined(taps: Tap[]): Tap[] {
  const all: Tap[] = [];
  for (const tap of taps) {
    const last = all.at(-1), same = last && keyOf(last) === keyOf(tap) && !last.rename && !tap.rename;
    if (same && last.by && tap.by && last.by > 0 === tap.by > 0) {
      all[all.length - 1] = { ...last, by: last.by + tap.by };
    } else if (same && !last.by && !tap.by) all[all.length - 1] = tap;
    else all.push(tap);
  }
  return all;
}

/** The rows in order of cost. `emptied` ones stay at a count of 0, so that nothing moves under a finger. */
export function inOrder(rows: Map<string, Entry>, emptied: Map<string, Entry>): Entry[] {
  const all = new Map([...emptied].map(([key, entry]) => [key, { ...entry, count: 0 }]));
  for (const [key, entry] of rows) if (entry.count) all.set(key, entry);
  return [...all.values()].sort((a, b) => (a.cost ?? 1e9) - (b.cost ?? 1e9) || a.name.localeCompare(b.name));
}
