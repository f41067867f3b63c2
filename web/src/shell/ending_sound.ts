import { useLayoutEffect, useRef } from "preact/hooks";
import type { TableReport } from "../api.gen.ts";
import { sounds, type Tone } from "../ui/sound.tsx";

const tune = (...pitches: number[]) =>
  pitches.map((hertz, place): Tone => ({ wave: "triangle", hertz, seconds: 0.5, after: 0.8 + place * 0.13 }));
const playSound = sounds({ won: tune(523, 659, 784, 1047), lost: tune(392, 330, 262) });

/** A few notes as the game ends, once its last shot has been heard. */
export function useEndingSound({ result, seats }: TableReport) {
  const wasOver = useRef(result !== null);
  useLayoutEffect(() => {
    if (!result || wasOver.current) return;
    playSound(seats.length && !seats.some((seat) => result.winners.includes(seat)) ? "lost" : "won");
  }, [result !== null]);
}
