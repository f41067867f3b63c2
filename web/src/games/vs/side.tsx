/** One player's half of the table: their ranks, and the strip with their endurance and resources. */
import type { Player } from "../../api.gen.ts";
import { capital, who } from "../../words.ts";
import { Character, classes, type Handle, Tile } from "./cards.tsx";
import { type Focus, gearOf, type Option, type Seat, type Thing } from "./things.ts";
import type { View } from "./types.gen.ts";
import "./side.css";

const ROWS = ["front", "support"] as const;

type Props = {
  view: View;
  seat: Seat;
  far: boolean;
  player?: Player;
  isAsked: boolean;
  /** Where the character that is picked or dragged could go. */
  moves: Option[];
  /** Whom the character that is dragged could attack, with 0 for the player. */
  defenders: number[];
  handle: (focus: Focus, move?: Option) => Handle;
  play: (order: string) => unknown;
  arePilesLit: boolean;
  showPiles: () => void;
};

function roleOf({ attack }: View, id: number) {
  const role = attack?.attackers.includes(id) ? "attacker" : attack?.defender === id ? "defender" : undefined;
  return role && (attack!.stage === "begun" ? role : "proposed");
}

function Area({ hidden, ...props }: Props & { hidden?: boolean }) {
  const { view, seat, handle } = props, half = view[seat];
  const rows = (hidden ? [half.hidden, half.hidden_support] : [half.front, half.support]) as Thing[][];
  const own = rows.flat(), moves = props.moves.filter(({ data }) => own.some(({ id }) => id === data.id));
  // Where two areas share the width, each keeps only one spare column, and the hidden one only when it is of use.
  const used = Math.max(0, ...own.map(({ column }) => column));
  const isForming = view.asking
    ? moves.length > 0
    : view.step === "formation" && view.primary === seat && own.length > 1;
  const isShared = half.hidden.length + half.hidden_support.length > 0;
  const columns = hidden
    ? used + +isForming
    : isShared
    ? Math.min(half.columns, Math.max(3, used + 1))
    : half.columns;
  if (!columns) return null;

  function place(row: string, column: number, thing?: Thing) {
    const move = moves.find(({ data }) => data.row === row && data.column === column);
    if (!thing) {
      const [key, name] = [`place ${column}`, `${hidden ? "hidden " : ""}${row} ${column}`];
      return move
        ? (
          <button
            type="button"
            class="vs-place empty lit"
            key={key}
            data-move={move.order}
            onClick={() => props.play(move.order)}
          >
            {name}
          </button>
        )
        : <div class="vs-place" key={key} />;
    }
    const usual = handle({ id: thing.id }, move);
    return (
      <div class="vs-slot" key={thing.id} data-move={move?.order} data-target={thing.id}>
        <Character
          thing={thing}
          face={view.cards[thing.card]}
          role={roleOf(view, thing.id)}
          hunted={[view.red.hunted, view.blue.hunted].includes(thing.id)}
          handle={{ ...usual, lit: usual.lit || props.defenders.includes(thing.id) }}
        />
        <div class="vs-gear">
          {gearOf(thing).map((gear) => (
            <Tile
              key={gear.id}
              kind="worn"
              thing={gear}
              face={view.cards[gear.card]}
              handle={handle({ id: gear.id })}
            />
          ))}
        </div>
      </div>
    );
  }
  return (
    <div class={classes("vs-area", hidden && "hidden")} style={{ "--columns": columns }}>
      {ROWS.map((row, at) => (
        <div
          class="vs-row"
          key={row}
          role="group"
          data-row={hidden ? "hidden" : row}
          aria-label={`${capital(seat)}'s ${hidden ? "hidden " : ""}${row} row`}
        >
          {Array.from(
            { length: columns },
            (_, before) => place(row, before + 1, rows[at].find(({ column }) => column === before + 1)),
          )}
        </div>
      ))}
    </div>
  );
}

export function Side(props: Props) {
  const { view, seat, far, handle } = props, half = view[seat], name = capital(seat);
  const tiles = (things: unknown[], kind: "resource" | "shifted") =>
    (things as Thing[]).map((thing) => (
      <Tile
        key={thing.id}
        kind={kind}
        thing={thing}
        face={view.cards[thing.card]}
        handle={handle({ id: thing.id })}
      />
    ));
  return (
    <section class={classes("vs-side", seat, far && "far")} aria-label={name}>
      <div class="vs-ranks">
        <Area {...props} />
        <Area {...props} hidden />
      </div>
      <div class="vs-strip">
        <div
          class={classes("vs-player", props.isAsked && "asked", far && props.defenders.includes(0) && "lit")}
          data-target={seat}
        >
          <b
            class="vs-endurance"
            data-id={seat}
            role="img"
            aria-label={`${name}'s endurance: ${half.endurance}`}
          >
            {half.endurance}
          </b>
          <strong>
            {name}
            {view.initiative === seat && view.asking !== "initiative" && (
              <span role="img" title="has the initiative" aria-label="has the initiative">⚑</span>
            )}
            <small>{who(props.player)}</small>
          </strong>
          {props.isAsked && <small class="vs-priority">{view.asking ? "choosing" : "has priority"}</small>}
          <small class="vs-counts">hand {half.hand.length}</small>
        </div>
        <div class="vs-resources" role="group" aria-label={`${name}'s resource row`}>
          <small title="resources">{half.resources.length}</small>
          {tiles(half.resources, "resource")}
          {tiles(half.shifted, "shifted")}
        </div>
        <button
          type="button"
          class={classes("vs-piles", props.arePilesLit && "lit")}
          onClick={props.showPiles}
        >
          <span>deck {half.deck}</span> <span>KO'd {half.pile.length}</span>
        </button>
      </div>
    </section>
  );
}
