/** The entries of a deck, squad or force while a builder changes them. */
import { useRef } from "preact/hooks";
import type { Entry } from "../api.gen.ts";
import type { BuilderProps } from "../games/index.ts";

type ListText = { text: string; entries: Entry[] };

export function useEntries({ text, report, onChange }: BuilderProps) {
  // The host's check lags behind quick taps, so the entries last written here are used until the text changes.
  const written = useRef<ListText | null>(null), opened = useRef(new Set<string>());
  const own = written.current?.text === text;
  const entries = own ? written.current!.entries : report?.entries ?? [];
  if (!own) opened.current = new Set(entries.map(({ name }) => name));
  return {
    entries,
    write: (next: ListText) => onChange((written.current = next).text),
    /** Sorts names with those of the list as it was opened first, so that no row moves under a finger. */
    ownFirst: (a: string, b: string) => Number(opened.current.has(b)) - Number(opened.current.has(a)),
  };
}

export function newEntry(name: string): Entry {
  return {
    count: 0,
    name,
    known: true,
    note: "",
    details: "",
    rows: [],
    suggestions: [],
    lacks: "",
    part: "",
    group: "",
    cost: null,
  };
}

/** The entries with `count` of a name under the part of the list that `note` names. */
export function counted(entries: Entry[], name: string, note: string, count: number): Entry[] {
  const old = entries.find((entry) => entry.name === name && entry.note === note);
  const entry = { ...newEntry(name), note, ...old, count };
  return (old ? entries.map((each) => each === old ? entry : each) : [...entries, entry]).filter((e) =>
    e.count
  );
}
