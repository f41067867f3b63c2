/** The log and the table's other panels. Beside the table where there is room, and otherwise a sheet over it. */
import { effect, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../ui/icon.tsx";
import { tappedLine } from "../ui/pointing.ts";

export const panelsOpen = signal(false);
const close = () => panelsOpen.value = false;

effect(() => void (tappedLine.value && close()));
addEventListener(
  "keydown",
  ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && close(),
);

export function Panels({ children }: { children: ComponentChildren }) {
  const open = panelsOpen.value, sheet = useRef<HTMLDivElement>(null);
  useEffect(() => () => void close(), []);
  useLayoutEffect(() => void (open && sheet.current!.querySelector("[role=log]")?.scrollTo(0, 1e9)), [open]);
  return (
    <>
      {open && <div class="behind-panels" onClick={close} />}
      <div class={`panels ${open ? "open" : ""}`} ref={sheet}>{children}</div>
    </>
  );
}

export function PanelsButton() {
  const open = panelsOpen.value;
  return (
    <button
      type="button"
      class="open-panels"
      aria-expanded={open}
      onClick={() => panelsOpen.value = !open}
    >
      <Icon name={open ? "close" : "menu"} /> Log and menu
    </button>
  );
}
