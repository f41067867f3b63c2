/** On a screen that two players share, a curtain hides every seat's secrets until one of them lifts it. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TableReport } from "../api.gen.ts";
import { capital } from "../words.ts";
import { lastPress } from "../ui/taps.tsx";

/** For how many milliseconds the screen must be left alone before the curtain can be lifted. */
const STILL = 800;

export const isShared = (report: TableReport) => report.seats.length > 1;

/** Lowers the curtain when the tab is hidden, since another player may be the one to come back to it. */
export function useLowerWhenHidden(wanted: boolean, lower: () => void) {
  useEffect(() => {
    if (!wanted) return;
    const check = () => document.hidden && lower();
    document.addEventListener("visibilitychange", check);
    return () => document.removeEventListener("visibilitychange", check);
  }, [wanted]);
}

/** The last player's taps cannot lift it: the button is away from them, and waits until they stop. */
export function Curtain({ seat, lift }: { seat: string; lift: () => void }) {
  const [ready, setReady] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const { left, right } = button.current!.parentElement!.getBoundingClientRect();
    if ((lastPress()?.x ?? right) < (left + right) / 2) button.current!.style.marginLeft = "auto";
  }, []);
  useLayoutEffect(() => {
    if (ready) return;
    let timer = setTimeout(() => setReady(true), STILL);
    function wait() {
      clearTimeout(timer);
      timer = setTimeout(() => setReady(true), STILL);
    }
    addEventListener("pointerdown", wait, true);
    return () => {
      clearTimeout(timer);
      removeEventListener("pointerdown", wait, true);
    };
  }, [ready]);
  return (
    <>
      <h2>Hand the screen to {capital(seat)}</h2>
      <p>
        Everyone's secrets are hidden until then. The button works once the screen has been left alone for a
        second.
      </p>
      <div class="row">
        <button type="button" class="primary lift" ref={button} disabled={!ready} onClick={lift}>
          I am {capital(seat)}
        </button>
      </div>
    </>
  );
}
