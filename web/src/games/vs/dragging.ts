/** Dragging a card with a mouse or a finger. A press that does not travel stays a click. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Focus } from "./things.ts";

/** What the pointer is over: `target` is a character's id or a seat, and `move` the order to go to that place. */
export type Spot = { target?: string; move?: string; isOnField: boolean; isOnResources: boolean };
export type Drag = { focus: Focus; spot: Spot };

/** Pixels. */
const TRAVEL = 10;

function spotAt({ x, y }: PointerEvent): Spot {
  const under = document.elementFromPoint(x, y);
  const data = (name: string) => under?.closest<HTMLElement>(`[data-${name}]`)?.dataset[name];
  return {
    target: data("target"),
    move: data("move"),
    isOnField: !!under?.closest(".vs-side, .vs-middle, .vs-chain"),
    isOnResources: !!under?.closest(".vs-resources"),
  };
}

/** The element given the `ghost` ref follows the pointer. A drag ends when `decision` changes. */
export function useDrag(decision: unknown, onDrop: (drag: Drag) => void) {
  const [drag, setDrag] = useState<Drag>();
  const ghost = useRef<HTMLDivElement>(null), stop = useRef(() => {});
  useEffect(() => () => stop.current(), [decision]);

  function press(focus: Focus, down: PointerEvent) {
    if (down.button || !down.isPrimary) return;
    const listening = new AbortController();
    let last = "";
    stop.current = () => (listening.abort(), setDrag(undefined));
    addEventListener("pointermove", (event) => {
      if (!last && Math.hypot(event.x - down.x, event.y - down.y) < TRAVEL) return;
      const spot = spotAt(event), box = ghost.current!.parentElement!.getBoundingClientRect();
      ghost.current!.style.translate = `${event.x - box.x}px ${event.y - box.y}px`;
      if (last !== (last = JSON.stringify(spot))) setDrag({ focus, spot });
    }, listening);
    addEventListener("pointerup", (event) => {
      stop.current();
      if (!last) return;
      // A mouse that comes back to where it began would also click.
      addEventListener("click", (click) => click.stopPropagation(), {
        capture: true,
        signal: AbortSignal.timeout(0),
      });
      onDrop({ focus, spot: spotAt(event) });
    }, listening);
    addEventListener("pointercancel", () => stop.current(), listening);
    addEventListener("keydown", ({ key }) => key === "Escape" && stop.current(), listening);
  }
  return { drag, ghost, press };
}
