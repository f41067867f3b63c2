/** Stepping through a game. The host sends only what this viewer may know. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Replay } from "../api.gen.ts";
import type { Connection } from "./connection.ts";
import { isMuster } from "./muster.tsx";
import { Stepper } from "./parts.tsx";
import { News } from "./talk.tsx";

type Key = string | number;
export type Watching = { replay: Replay; views: unknown[]; at: number };

export function replayPath(link: Connection, download = false) {
  return `replay?download=${download}${link.seat ? `&seat=${link.seat}` : ""}`;
}

/** A change is [path, value], which sets or appends, or [path], which deletes a key or cuts a list. */
function changed(data: unknown, [key, ...rest]: Key[], value: unknown[]): unknown {
  if (key === undefined) return value[0];
  const copy = (Array.isArray(data) ? [...data] : { ...data as object }) as Record<Key, unknown>;
  if (rest.length || value.length) copy[key] = changed(copy[key], rest, value);
  else if (Array.isArray(copy)) copy.length = key as number;
  else delete copy[key];
  return copy;
}

export function startWatching(replay: Replay): Watching {
  let view: unknown;
  const views = replay.frames.map((frame) => {
    for (const [path, ...value] of frame.change) view = changed(view, path as Key[], value);
    return view;
  });
  const opening = Math.max(0, views.findIndex((view) => !isMuster(view)));
  return { replay, views, at: replay.result ? opening : views.length - 1 };
}

export function ReplayBar({ watching, show }: { watching: Watching; show: (next: Watching | null) => void }) {
  const { at, views, replay } = watching;
  const go = (to: number) => show({ ...watching, at: to });
  const slider = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    slider.current!.focus({ preventScroll: true }); // so that the arrow keys step
  }, []);
  return (
    <section class="prompt replay" aria-label="Replay">
      <News game={replay.game} lines={replay.frames[at].lines} />
      <h2>
        Replay <small>{replay.result ? "with hidden moves shown" : "as you saw it"}</small>
      </h2>
      <input
        ref={slider}
        type="range"
        aria-label="Step"
        max={views.length - 1}
        value={at}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <Stepper at={at} last={views.length - 1} go={go} />
      <button type="button" onClick={() => show(null)}>Return to the table</button>
    </section>
  );
}
