/** Stepping through a game. The host sends only what this viewer may know. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { EventReplay } from "../api.gen.ts";
import { type Change, patch } from "../changes.ts";
import type { Connection } from "./connection.ts";
import { Stepper } from "../ui/parts.tsx";
import { ActionBar } from "./action_bar.tsx";
import { LatestLine } from "./log.tsx";

export type Watching = { replay: EventReplay; views: unknown[]; at: number };

export function replayPath(link: Connection, download = false) {
  return `replay?${download ? "download" : "events"}=true${link.seat ? `&seat=${link.seat}` : ""}`;
}

export function startWatching(replay: EventReplay): Watching {
  let view: unknown;
  const views = replay.frames.map((frame) => view = patch(view, frame.change as Change[]));
  const opening = Math.max(0, replay.frames.findIndex(({ stage }) => stage !== "lists"));
  return { replay, views, at: replay.result ? opening : views.length - 1 };
}

export function ReplayBar({ watching, show }: { watching: Watching; show: (next: Watching | null) => void }) {
  const { at, views, replay } = watching;
  const go = (to: number) => show({ ...watching, at: to });
  const slider = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    slider.current!.focus({ preventScroll: true }); // so that the arrow keys step
  }, []);
  return (
    <ActionBar game={replay.game} label="Replay" news={<LatestLine lines={replay.frames[at].events} />}>
      <div class="replay-title">
        <h2>
          Replay <small>{replay.result ? "with hidden moves shown" : "as you saw it"}</small>
        </h2>
        <button type="button" class="small" onClick={() => show(null)}>Return to the table</button>
      </div>
      <input
        ref={slider}
        type="range"
        aria-label="Step"
        max={views.length - 1}
        value={at}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <Stepper at={at} last={views.length - 1} go={go} />
    </ActionBar>
  );
}
