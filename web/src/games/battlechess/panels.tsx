/** What stands beside the board: the two sides, the hand, a craft's values and a fight's odds. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Player } from "../../api.gen.ts";
import { InBar } from "../../shell/action_bar.tsx";
import { Origin } from "../../ui/parts.tsx";
import { capital, percent, who } from "../../words.ts";
import type { Dogfight, Fighter, Side } from "./types.gen.ts";

export function SidePanel(
  props: { seat: string; side: Side; player: Player; waited: boolean; place: string },
) {
  const { seat, side, player } = props;
  const cards = typeof side.hand === "number" ? side.hand : side.hand.length;
  const phantom = !side.craft.TP ? "Phantom lost" : side.revealed ? "Phantom revealed" : "Phantom cloaked";
  return (
    <div class={`bc-side ${seat} ${props.place} ${props.waited ? "waited" : ""}`}>
      <b>
        {capital(seat)} <small>{who(player)}</small>
      </b>
      <span class="losses" role="img" aria-label={`${side.lost} of 6 lost`} title="Six losses lose the game">
        {[...Array(6).keys()].map((n) => <i key={n}>{n < side.lost ? "✕" : ""}</i>)}
      </span>
      <small>
        {cards} {cards === 1 ? "card" : "cards"} · {phantom}
      </small>
    </div>
  );
}

const SIGNS: Record<string, string> = {
  move: "M4 20 18 6M9 5h10v10",
  attack: "M12 2v6M12 16v6M2 12h6M16 12h6M12 5a7 7 0 1 0 .01 0",
  defense: "M12 2 21 5v7q-1 7-9 10-8-3-9-10V5z",
  tractor: "M12 3 4 20h16zM9 12h6M7 16h10",
};

export function Card(props: { card: string; lit: boolean; chosen: boolean; onClick: () => void }) {
  const [family, size] = props.card.split(" ");
  return (
    <button
      type="button"
      class={`bc-card ${family} ${props.lit ? "lit" : ""}`}
      aria-label={props.card}
      aria-pressed={props.chosen}
      onClick={props.onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={SIGNS[family]} />
      </svg>
      <span>{capital(family)}</span> {size && <b class={size === "knight" ? "word" : ""}>{capital(size)}</b>}
    </button>
  );
}

const VALUES = [
  ["Move", "move"],
  ["Range", "range"],
  ["Best at distance", "optimal"],
  ["Knight moves", "knight"],
] as const;

export function FighterPanel({ kind, fighter }: { kind: string; fighter: Fighter }) {
  return (
    <div class="bc-note">
      <b>{fighter.name} ({kind})</b>
      <div class="values">
        {VALUES.map(([title, field]) => (
          <span key={field}>
            {title} <b>{field === "knight" ? (fighter.knight ? "yes" : "no") : fighter[field]}</b>{" "}
            <Origin of={fighter.origins[field]} />
          </span>
        ))}
      </div>
    </div>
  );
}

export function FightPanel({ fight, attacker }: { fight: Dogfight; attacker: string }) {
  const { win, lose } = fight.odds!, defender = attacker === "red" ? "blue" : "red";
  const sides = [
    { seat: attacker, kind: fight.attacker, share: win, boost: fight.tractor && "Tractor Beam" },
    { seat: defender, kind: fight.defender, share: lose, boost: fight.boost && "Defense" },
  ];
  return (
    <div class="bc-fight">
      <span>{fight.attacker} attacks {fight.defender} at distance {fight.distance}</span>
      <div class="odds" aria-hidden="true">
        <i class={attacker} style={{ width: percent(win) }} />
        <i class={defender} style={{ width: percent(lose) }} />
      </div>
      <div class="versus">
        {sides.map(({ seat, kind, share, boost }, index) => (
          <span key={seat}>
            <b class={seat}>{capital(seat)} {kind} {percent(share)}</b>
            <small>Handicap {fight.handicaps[index]}{boost && `, ${boost}`}</small>
          </span>
        ))}
      </div>
      {fight.flown && <small>If the pilots are evenly matched.</small>}
    </div>
  );
}

export function ScoreForm({ note, report }: { note: ComponentChildren; report: (points: string) => void }) {
  const [score, setScore] = useState("");
  return (
    <InBar note={note} action={{ label: "Report", act: () => report(score), disabled: !score }}>
      <input
        aria-label="Your pilot's score"
        placeholder="Your pilot's score"
        inputMode="numeric"
        autocomplete="off"
        value={score}
        onInput={({ currentTarget }) => setScore(currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && score && report(score)}
      />
    </InBar>
  );
}
