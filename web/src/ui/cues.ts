import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cue } from "../games/index.ts";

/** Calls `begin` once for each cue that arrives while the table is shown, with its place among those that came together. */
export function useNewCues<Data>(cues: Cue<Data>[], begin: (data: Data, place: number) => void) {
  const seen = useRef(new Set(cues.map(({ id }) => id)));
  useLayoutEffect(() => {
    const fresh = cues.filter(({ id }) => !seen.current.has(id));
    seen.current = new Set(cues.map(({ id }) => id));
    fresh.forEach(({ data }, place) => begin(data, place));
  }, [cues.at(-1)?.id]);
}
