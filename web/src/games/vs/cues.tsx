/** Shows and sounds what has just happened. None of it can be clicked, or holds up a click. */
import { useRef, useState } from "preact/hooks";
import { useNewCues } from "../../ui/cues.ts";
import type { Cue } from "../index.ts";
import { CardFace, frameOf } from "./cards.tsx";
import { playSound } from "./sounds.ts";
import type { Announced, Clash, Face, Negated, Stunned, Swing, View } from "./types.gen.ts";
import "./cues.css";

export type Happening = Announced | Clash | Negated | Stunned | Swing;
type Burst = { words: string; kind: string; left: number; top: number };

/** Milliseconds: for a blow to land, between things that happen together, and for which each is shown. */
const BLOW = 180, BEAT = 220, LONGEST_WAIT = 1500, BURST_SHOWN = 1100, CARD_SHOWN = 1600;
const BREAKTHROUGH = "CR-43", DIRECT_ATTACK = "CR-39";

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
function centreOf(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function lunge(attacker: Element | null, target: Element | null) {
  if (!attacker || !target || isCalm()) return;
  const [[x, y], [toX, toY]] = [centreOf(attacker), centreOf(target)];
  const transform = `translate(${(toX - x) * 0.75}px, ${(toY - y) * 0.75}px) scale(1.12)`;
  attacker.animate([{ zIndex: 5 }, { transform, zIndex: 5, offset: 0.4 }, { zIndex: 5 }], BLOW / 0.4);
}

function shake(element: Element | null) {
  if (!isCalm()) element?.animate({ transform: [0, -5, 5, -3, 2, 0].map((x) => `translateX(${x}px)`) }, 320);
}

export function Cues({ cues, view, seat }: { cues: Cue<Happening>[]; view: View; seat: string | null }) {
  const layer = useRef<HTMLDivElement>(null), attackers = useRef<number[]>([]), busyUntil = useRef(0);
  const [bursts, setBursts] = useState<Burst[]>([]);
  const [played, setPlayed] = useState<{ face: Face }>();
  if (view.attack) attackers.current = view.attack.attackers;
  const find = (id: number | string) =>
    layer.current?.parentElement?.querySelector(`[data-id="${id}"]`) ?? null;

  function burst(on: Element | null, words: string, kind: string) {
    if (!on || !layer.current) return;
    const [[x, y], box] = [centreOf(on), layer.current.getBoundingClientRect()];
    const one = { words, kind, left: x - box.x, top: y - box.y };
    setBursts((all) => [...all.filter(({ left, top }) => left !== one.left || top !== one.top), one]);
    setTimeout(() => setBursts((all) => all.filter((other) => other !== one)), BURST_SHOWN);
  }
  function announce({ title, how, source, seat: by }: Announced) {
    const face = Object.values(view.cards).find((face) => face.title === title);
    playSound(how === "recruit" ? "recruit" : how === "play" || how === "flip" ? "card" : "effect");
    if (!isCalm()) find(source)?.animate({ filter: ["brightness(2.2)", "none"] }, 600);
    if (!face || by === seat || !["play", "flip", "power-up"].includes(how)) return;
    const shown = { face };
    setPlayed(shown);
    setTimeout(() => setPlayed((now) => now === shown ? undefined : now), CARD_SHOWN);
  }
  function swing({ seat, change, rule }: Swing) {
    const isThrough = rule === BREAKTHROUGH || rule === DIRECT_ATTACK;
    if (rule === DIRECT_ATTACK) attackers.current.splice(0).forEach((id) => lunge(find(id), find(seat)));
    playSound(change > 0 ? "gain" : isThrough ? "breakthrough" : "loss");
    const words = `${change > 0 ? "+" : "−"}${Math.abs(change)}${isThrough ? " breakthrough" : ""}`;
    burst(find(seat), words, change > 0 ? "swing gain" : "swing");
    if (change < 0) shake(isThrough ? find(seat)?.closest(".vs-side") ?? null : find(seat));
  }
  function show(cue: Happening) {
    switch (cue.kind) {
      case "announced":
        return announce(cue);
      case "swing":
        return swing(cue);
      case "clash":
        cue.attackers.forEach((id) => lunge(find(id), find(cue.defender)));
        return playSound("punch", BLOW / 1000);
      case "stunned":
        burst(find(cue.id), "Stun!", "star");
        shake(find(cue.id));
        return playSound("stun");
      case "negated":
        burst(layer.current, `${cue.title}: negated`, "banner");
        return playSound("negated");
    }
  }
  useNewCues(cues, (cue) => {
    const wait = Math.max(0, busyUntil.current - performance.now());
    if (wait > LONGEST_WAIT) return;
    busyUntil.current = performance.now() + wait + (cue.kind === "swing" ? 2 * BEAT : BEAT);
    setTimeout(() => layer.current && show(cue), wait);
  });
  return (
    <div class="vs-cues" ref={layer} aria-hidden="true">
      {played && (
        <div class="vs-slot vs-played" key={played}>
          <div class="vs-card" {...frameOf(played.face)}>
            <CardFace face={played.face} />
          </div>
        </div>
      )}
      {bursts.map((one) => (
        <b key={one} class={`vs-burst ${one.kind}`} style={{ left: `${one.left}px`, top: `${one.top}px` }}>
          {one.words}
        </b>
      ))}
    </div>
  );
}
