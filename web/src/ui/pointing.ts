/**
 * Pointing at a line of the log, or tapping it, lights what it names on the table. The ids are those in the
 * event's `about`. A game asks while it draws each thing, and is drawn again when the answer changes:
 *
 *     <g class={`unit ${pointedClass(id)}`}>
 *
 * The class `pointed` has a glow in shell.css, which a game may restyle. A canvas reads `pointedIds()`.
 */
import { signal } from "@preact/signals";
import type { LogEntry } from "../api.gen.ts";

const hovered = signal<LogEntry | null>(null);
/** The line that was tapped. It stays lit until the next press. */
export const tappedLine = signal<LogEntry | null>(null);

addEventListener("pointerdown", () => tappedLine.value = null, true);

export const pointedIds = (): string[] => (hovered.value ?? tappedLine.value)?.about ?? [];
export const pointedClass = (...ids: string[]) =>
  ids.some((id) => pointedIds().includes(id)) ? "pointed" : "";

/** The properties for an element that shows this line. */
export function pointsAt(entry: LogEntry) {
  if (!entry.about?.length) return {};
  const point = () => hovered.value = entry, leave = () => hovered.value = null;
  return {
    "data-points": true,
    onPointerEnter: point,
    onPointerLeave: leave,
    onFocusIn: point,
    onFocusOut: leave,
    onClick: (event: Event) => {
      if (!(event.target as Element).closest("button")) tappedLine.value = entry;
    },
  };
}
