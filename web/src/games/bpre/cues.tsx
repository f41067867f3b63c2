/** Dice, shots, scatter and blasts, played one after another as they arrive. */
import { useRef } from "preact/hooks";
import type { Cue as Arrived } from "../index.ts";
import { Ring, Trail } from "./scenery.tsx";
import type { Cue } from "./types.gen.ts";

const LONGEST_QUEUE = 4000;

export function Cues({ cues }: { cues: Arrived<Cue>[] }) {
  const queue = useRef({ delays: new Map<string, number>(), free: 0 }).current, now = performance.now();
  for (const { id, data } of cues.filter(({ id }) => !queue.delays.has(id))) {
    const delay = Math.min(LONGEST_QUEUE, Math.max(0, queue.free - now));
    queue.delays.set(id, delay);
    queue.free = now + delay + (data.kind === "move" ? 150 : 750);
  }
  return (
    <g aria-hidden="true">
      {cues.map(({ id, data: { kind, path, dice, caption, radius } }) => {
        const end = path.at(-1)!;
        return (
          <g key={id} class={`bp-cue ${kind}`} style={{ animationDelay: `${queue.delays.get(id)}ms` }}>
            <Trail path={path} kind={kind} />
            {radius > 0 && <Ring at={end} radius={radius} kind="blast" />}
            <g class="dice" transform={`translate(${end[0]} ${-end[1] - 1.5})`}>
              {dice.map((die, index) => (
                <g key={index} transform={`translate(${(index - (dice.length - 1) / 2) * 1.05})`}>
                  <path d="M0 -.56L.5 -.16V.24L0 .5L-.5 .24V-.16z" />
                  <text>{die}</text>
                </g>
              ))}
              <text class="tag" y="-0.95">{caption}</text>
            </g>
          </g>
        );
      })}
    </g>
  );
}
