/** One player's half of the table. */
import { capital, who } from "../../words.ts";
import type { Offer, TableProps } from "../index.ts";
import { Character, Chip, type Handle, type Thing } from "./cards.tsx";
import type { Choice, Half, View } from "./types.gen.ts";

export type Seat = "red" | "blue";

type Props = Omit<TableProps<View, Choice>, "seat"> & {
  seat: Seat;
  far: boolean;
  /** Where the picked character could go. */
  moves: Offer<Choice>[];
  handle: (focus: { id: number }, move?: Offer<Choice>) => Handle;
  showPile: () => void;
};

export function thingsOf(half: Half) {
  const placed = [...half.front, ...half.support, ...half.hidden, ...half.resources] as Thing[];
  return [...placed, ...placed.flatMap(({ equipment }) => equipment as Thing ?? [])];
}

export function Side(props: Props) {
  const { view, seat, moves, handle, play } = props, half = view[seat];
  const { attack } = view;

  function role(id: number) {
    const name = attack?.attackers.includes(id)
      ? "attacker"
      : attack?.defender === id
      ? "defender"
      : undefined;
    return name && (attack!.stage === "begun" ? name : "proposed");
  }
  function character(thing: Thing, move?: Offer<Choice>) {
    const worn = thing.equipment as Thing | null;
    return (
      <div class="vs-place" key={thing.id}>
        <Character
          thing={thing}
          face={view.cards[thing.card]}
          role={role(thing.id)}
          handle={handle({ id: thing.id }, move)}
        />
        {worn && <Chip worn thing={worn} face={view.cards[worn.card]} handle={handle({ id: worn.id })} />}
      </div>
    );
  }
  const row = (name: "front" | "support") => (
    <div class="vs-row" role="group" aria-label={`${capital(seat)}'s ${name} row`}>
      <span class="vs-label">{name}</span>
      {Array.from({ length: half.columns }, (_, at) => {
        const thing = (half[name] as Thing[]).find(({ column }) =>
          column === at + 1
        );
        const move = moves.find(({ data }) =>
          data.row === name && data.column === at + 1
        );
        if (thing) return character(thing, move);
        if (!move) return <div class="vs-place empty" key={`place ${at}`} />;
        return (
          <button
            type="button"
            class="vs-place empty lit"
            key={`place ${at}`}
            onClick={() => play(move.order)}
          >
            {name} {at + 1}
          </button>
        );
      })}
    </div>
  );
  const asked = props.waiting.includes(seat) || (!view.result && view.decider === seat);
  return (
    <section class={`vs-side ${seat} ${props.far ? "far" : ""}`} aria-label={capital(seat)}>
      <div class="vs-ranks">
        <div class="vs-rows">{row("front")} {row("support")}</div>
        {half.hidden.length > 0 && (
          <div class="vs-hidden" role="group" aria-label={`${capital(seat)}'s hidden area`}>
            <span class="vs-label">hidden</span>
            {(half.hidden as Thing[]).map((thing) =>
              character(thing)
            )}
          </div>
        )}
      </div>
      <div class="vs-resources" role="group" aria-label={`${capital(seat)}'s resource row`}>
        <small>{half.resources.length} {half.resources.length === 1 ? "resource" : "resources"}</small>
        {(half.resources as Thing[]).map((thing) => (
          <Chip
            key={thing.id}
            thing={thing}
            face={view.cards[thing.card]}
            handle={handle({ id: thing.id })}
          />
        ))}
      </div>
      <header class="vs-player">
        <b
          class="vs-endurance"
          data-id={seat}
          key={half.endurance}
          aria-label={`${capital(seat)}'s endurance`}
        >
          {half.endurance}
        </b>
        <strong>
          {capital(seat)} <small>{who(props.players[seat])}</small>
        </strong>
        {asked && <span class="vs-priority">{view.asking ? "choosing" : "has priority"}</span>}
        {view.initiative === seat && view.asking !== "initiative" && (
          <small title="initiative">
            ⚑ <span class="vs-wide">initiative</span>
          </small>
        )}
        <small class="vs-counts">hand {half.hand.length} · deck {half.deck}</small>
        <button type="button" onClick={props.showPile}>KO'd {half.pile.length}</button>
      </header>
    </section>
  );
}
