/** The phase strip and the chain. */
import { pointedClass } from "../../ui/pointing.ts";
import { capital } from "../../words.ts";
import { frameOf, type Handle, Picture, pressable, WrittenMark } from "./cards.tsx";
import { withArrows } from "./things.ts";
import type { Effect, View } from "./types.gen.ts";
import "./panels.css";

const PERIODS = ["draw", "resource", "recruit", "formation", "attack", "recovery"];
const OPENS: Record<string, string> = { build: "resource", combat: "attack", "wrap-up": "recovery" };
const STAGES = { targets: "being played", costs: "being played", ready: "", resolving: "resolving" };
const MOST_LINKS = 40;

export function Phases({ view, lines }: { view: View; lines: string[] }) {
  const now = OPENS[view.step] ?? view.step;
  const owned = PERIODS.slice(1, 5).includes(view.step);
  return (
    <div class="vs-middle">
      <ol class="vs-phases" aria-label="Phases">
        <li>Turn {view.turn}</li>
        {PERIODS.map((period) => (
          <li
            key={period}
            aria-current={period === now ? "step" : undefined}
            class={owned ? view.primary! : ""}
          >
            {period !== now ? period : owned ? `${capital(view.primary!)}'s ${period}` : view.step}
            {period === now && view.step === "recruit" && `: ${view.points} to spend`}
          </li>
        ))}
      </ol>
      <p class="vs-forecast" role="status">{lines.join(" ")}</p>
    </div>
  );
}

export function Chain({ view, handle }: { view: View; handle: (effect: Effect) => Handle }) {
  return (
    <section class="vs-chain" aria-label="Chain">
      <h3>
        Chain <small>{view.chain.length ? "the newest resolves first" : "empty"}</small>
      </h3>
      {view.chain.toReversed().slice(0, MOST_LINKS).map((effect) => {
        const { link, seat } = effect, face = view.cards[link.card];
        return (
          <button
            type="button"
            key={link.id}
            {...pressable(handle(effect), "vs-link", seat, pointedClass(`#${link.id}`))}
            data-id={link.id}
          >
            <span class="vs-thumb" {...frameOf(face)}>{face && <Picture face={face} />}</span>
            <strong>
              {effect.title} <WrittenMark face={face} />
            </strong>
            <small>
              {face && `${capital(seat)} · `}#{link.id} {STAGES[link.stage]}
              {effect.arrows.map((id) => ` → #${id}`)}
            </small>
            <span class="vs-text">{withArrows(effect.text)}</span>
          </button>
        );
      })}
      {view.waiting.length > 0 && <small>Waiting: {view.waiting.map(({ title }) => title).join("; ")}</small>}
    </section>
  );
}
