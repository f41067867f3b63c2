/** Stepping through a game. The host sends only what this viewer may know. */
import type { Replay } from "../api.gen.ts";
import type { Connection } from "./connection.ts";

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
  return { replay, views, at: views.length - 1 };
}

export function ReplayBar({ watching, show }: { watching: Watching; show: (next: Watching | null) => void }) {
  const { at, views, replay } = watching;
  const go = (to: number) => show({ ...watching, at: Math.max(0, Math.min(views.length - 1, to)) });
  return (
    <section class="prompt" aria-label="Replay">
      <h2>Replay: step {at} of {views.length - 1}</h2>
      <p>{replay.result ? "With hindsight: hidden moves are shown." : "As you saw it at the time."}</p>
      <input
        type="range"
        aria-label="Step"
        max={views.length - 1}
        value={at}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <div class="row">
        <button type="button" onClick={() => go(at - 1)}>‹ Back</button>
        <button type="button" onClick={() => go(at + 1)}>Next ›</button>
        <button type="button" class="primary" onClick={() => show(null)}>Return to the table</button>
      </div>
    </section>
  );
}
