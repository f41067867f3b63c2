/** Beside an example's table: what is asked, and the referee's account. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { RuleEntry, WhatIfState } from "../api.gen.ts";
import { fieldsOf } from "../ui/fields.tsx";
import { useLoaded } from "../ui/parts.tsx";
import { Answers, Question } from "../shell/action_bar.tsx";
import { pointsAt } from "../ui/pointing.ts";
import { Cited, rulesOf } from "../ui/rules.tsx";
import { capital, outcome } from "../words.ts";
import type { DraftExample } from "./link.ts";

export type Progress = { example: DraftExample; at: number; state: WhatIfState };

export function Asked(
  { state, play, actFor }: {
    state: WhatIfState;
    play: (order: string) => void;
    actFor: (seat: string) => void;
  },
) {
  const { result, seat, asking } = state;
  if (result) return <h2>Game over: {outcome(result)}</h2>;
  return (
    <>
      <Question title={`Your move, ${capital(seat)}`}>
        <p>{state.prompt}</p>
      </Question>
      <Answers options={state.options} play={play}>
        {asking && (
          <button type="button" onClick={() => play("say anything")}>Leave the rest to chance</button>
        )}
        {state.waiting.filter((other) => other !== seat).map((other) => (
          <button
            type="button"
            key={other}
            onClick={() => actFor(other)}
          >
            Act for {capital(other)}
          </button>
        ))}
      </Answers>
      {asking && (
        <form
          class="copy said"
          key={state.prompt}
          onSubmit={(event) => play(`say ${fieldsOf(event).said}`)}
        >
          <input name="said" aria-label="What happened" placeholder="Or type it" required />
          <button type="submit">Say</button>
        </form>
      )}
    </>
  );
}

/** What the referee did at each step, with the rules of the latest one written out. */
export function StepLog({ game, progress: { example, at, state } }: { game: string; progress: Progress }) {
  const [book] = useLoaded<RuleEntry[]>(() => rulesOf(game), []);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (scroller.current!.scrollTop = 1e9), [state, book]);
  const rules = at ? state.accounts[at].map(({ rule }) => rule) : example.rules;
  const cited = book?.filter(({ id }) => rules.includes(id));
  return (
    <section class="talk" aria-label="The referee's account">
      <div class="lines" ref={scroller} tabIndex={0} role="log">
        {state.accounts.map((lines, index) => {
          const step = example.steps[index - 1];
          return (
            <div key={index} class={index ? "turn" : ""}>
              {step && (
                <p>
                  <b>{capital(step.seat)}: {step.order}</b> {step.note && <i>{step.note}</i>}
                </p>
              )}
              {lines.map((entry, n) => (
                <p key={n} {...pointsAt(entry)}>
                  <Cited game={game} entry={entry} />
                </p>
              ))}
            </div>
          );
        })}
        {cited?.map(({ id, title, text }) => (
          <p key={id} class="cited">
            <b>{id} {title}.</b> {text}
          </p>
        ))}
      </div>
    </section>
  );
}
