/** The buttons that shape and confirm a draft. */
import { useState } from "preact/hooks";
import type { Preview } from "../../api.gen.ts";
import { InBar } from "../../shell/action_bar.tsx";
import { useLoaded } from "../../ui/parts.tsx";
import { capital } from "../../words.ts";
import type { TableProps } from "../index.ts";
import {
  distinct,
  type Draft,
  kindOf,
  momentsOf,
  nearest,
  type Offered,
  type OrderData,
  reactionOf,
} from "./draft.ts";
import type { Shot, Sketch, View } from "./types.gen.ts";

type Props = {
  view: View;
  options: Offered[];
  draft: Draft;
  step?: Offered;
  /** The host's answer to the draft as it now stands. */
  answer?: Preview;
  /** Of the drafted order, once it is whole. */
  verb?: OrderData["verb"];
  refused: boolean;
  adding: boolean;
  setAdding: (adding: boolean) => void;
  setDraft: (draft: Draft) => void;
  turn: (by: number) => void;
  play: () => void;
  playAndEnd: () => void;
};

const CONFIRM: Record<string, string> = {
  move: "Move",
  shoot: "Fire",
  react: "Fire now",
  frag: "Throw",
  launch: "Launch",
  glint: "Call it in",
  aim: "Call it in",
};

function titleOf({ data: { verb, card, door } }: Offered) {
  if (verb === "play") return card;
  return [capital(verb), door, card && (verb === "glint" ? card : `with ${card}`)].filter(Boolean).join(" ");
}

function hintFor({ options, draft, step }: Props) {
  const { verb, picks, targets } = step?.data ?? {};
  if (verb === "place") return "Drag the unit, or choose where it should stand. Drag its handle to turn it.";
  if (verb === "aim") return `Choose up to ${picks} ${picks === 1 ? "point" : "points"} on the map.`;
  if (verb === "move") return "Choose a destination, or an enemy that shows odds.";
  if (verb && verb !== "react") return targets?.length ? "Choose an enemy." : "Choose a point on the map.";
  if (options.some(({ data }) => data.verb === "shoot" && data.unit === draft.unit)) {
    return "Choose an enemy that shows odds.";
  }
  return options.some(({ data, label }) => data.unit && !label && data.unit !== draft.unit)
    ? "Choose a lit unit."
    : draft.unit
    ? ""
    : "Choose any unit to read its card and see what it sees.";
}

export function Controls(props: Props) {
  const { view, options, draft, step, answer, adding, setDraft, verb } = props;
  const { unit } = draft, sketch = answer?.data as Sketch | undefined, reaction = reactionOf(view);
  const own = options.filter(({ data, label }) => !label && (data.unit === unit || data.verb === "play"));
  const attacks = own.filter(({ data }) => data.verb === "shoot" || data.verb === "react");
  const kinds = distinct(
    own.filter(({ data }) => !["shoot", "react", "done", "face", "place"].includes(data.verb)),
  );
  const cards = attacks.some(({ data }) => !data.card)
    ? distinct(attacks.filter(({ data }) => data.card))
    : [];
  const moments = reaction && options.length ? momentsOf(reaction, unit) : [];
  const rolls = sketch?.chances.reduce((sum, each) => sum + each.rolls, 0) ?? 0;
  const turnable = own.some(({ data }) => data.verb === "face") || step?.data.verb === "move";
  const several = step?.data.verb === "move"
    ? draft.points?.length
    : draft.targets?.length && (rolls > 1 || draft.card);
  return (
    <section class="bp-controls" aria-label="Orders">
      <div class="row">
        {kinds.map((kind) => (
          <button
            type="button"
            key={kindOf(kind)}
            aria-pressed={step && kindOf(step) === kindOf(kind)}
            onClick={() => setDraft({ unit, kind: kindOf(kind) })}
          >
            {kind.data.verb === "move" && !kind.data.card ? "Maneuver" : titleOf(kind)}
          </button>
        ))}
        {cards.map(({ data: { card } }) => (
          <button
            type="button"
            key={card}
            aria-pressed={card === draft.card}
            onClick={() =>
              setDraft({ ...draft, card: card === draft.card ? undefined : card, roll: undefined })}
          >
            Add {card}
          </button>
        ))}
        {turnable &&
          [-45, 45].map((by) => (
            <button
              type="button"
              key={by}
              aria-label={by < 0 ? "Turn left" : "Turn right"}
              data-repeats
              onClick={() => props.turn(by)}
            >
              {by < 0 ? "↶" : "↷"}
            </button>
          ))}
        {sketch && Boolean(several) && (
          <button
            type="button"
            aria-pressed={adding}
            title="Or hold Shift"
            onClick={() => props.setAdding(!adding)}
          >
            {verb === "move" ? "Add waypoints" : "Add targets"}
          </button>
        )}
      </div>
      {moments.length > 1 && (
        <label>
          Slide to the moment that {unit} fires
          <input
            type="range"
            min={moments[0]}
            max={moments.at(-1)}
            value={draft.tick ?? moments[0]}
            onInput={({ currentTarget: { value } }) =>
              setDraft({ ...draft, tick: nearest(moments, (tick) => Math.abs(tick - Number(value))) })}
          />
        </label>
      )}
      {draft.card && rolls > 1 && (
        <label>
          On roll
          <select
            value={draft.roll ?? 1}
            onChange={(event) => setDraft({ ...draft, roll: Number(event.currentTarget.value) })}
          >
            {[...Array(rolls).keys()].map((n) => <option key={n} value={n + 1}>{n + 1}</option>)}
          </select>
        </label>
      )}
      {!answer && <p class="muted" aria-live="polite">{hintFor(props)}</p>}
      <InBar
        action={verb && {
          label: verb === "move" && draft.targets?.length ? "Move and fire" : CONFIRM[verb] ?? "Do it",
          act: props.play,
          disabled: props.refused,
        }}
        cancel={verb && !reaction && (() => setDraft({ unit }))}
        note={answer?.lines.map((line) => <p key={line}>{line}</p>)}
      >
        {verb === "move" && !draft.targets?.length && (
          <button type="button" disabled={props.refused} onClick={props.playAndEnd}>Move and end</button>
        )}
      </InBar>
    </section>
  );
}

type SharesProps = Pick<TableProps<View>, "preview"> & {
  shot: Shot;
  best: number[];
  send: (order: OrderData) => void;
};

/** Sharing a CQB modifier by hand, a point at a time. It starts at the best split. */
export function Shares({ shot, best, send, preview }: SharesProps) {
  const [shares, setShares] = useState(best);
  const order: OrderData = { verb: "share", numbers: shares }, sign = Math.sign(shot.modifier);
  const left = shot.modifier - shares.reduce((sum, share) => sum + share);
  const [answer] = useLoaded(() => preview(order, true), [shares]);
  const give = (die: number) =>
    setShares(shares.map((share, n) => n !== die ? share : left ? share + sign : 0));
  return (
    <section class="bp-controls" aria-label="Orders">
      <p class="muted">
        {left ? `Choose dice to give out ${left} more.` : "Choose a die to take its share back."}
      </p>
      <div class="row">
        {shot.dice.map((die, n) => (
          <button
            type="button"
            key={n}
            aria-pressed={shares[n] !== 0}
            onClick={() => give(n)}
          >
            {die}
            {shares[n] !== 0 && `${sign > 0 ? "+" : ""}${shares[n]}`}
          </button>
        ))}
      </div>
      <InBar
        note={answer && <p>{answer.lines[0]}</p>}
        action={{ label: "Use this split", act: () => send(order), disabled: left !== 0 }}
      />
    </section>
  );
}
