/** Setting up a Battlechess position: pick a craft, click its square, and deal the hands. */
import { useState } from "preact/hooks";
import { capital } from "../../words.ts";
import type { EditorProps } from "../index.ts";
import { Board, piecesOf } from "./board.tsx";
import { Craft } from "./craft.tsx";
import type { Side, View } from "./types.gen.ts";
import "./editor.css";

const SEATS = ["red", "blue"] as const;

export function Editor({ view, stock, onChange }: EditorProps<View>) {
  const [held, hold] = useState<{ side: "red" | "blue"; kind: string } | null>(null);
  const pieces = piecesOf(view);
  const kept = ({ craft, hand, lost, revealed }: Side) => ({ craft, hand, lost, revealed });
  const position = {
    turn: view.turn,
    phase: view.phase === "fire" ? "fire" : "move",
    red: kept(view.red),
    blue: kept(view.blue),
  };
  const change = (side: "red" | "blue", part: Partial<Side>) =>
    onChange({ ...position, [side]: { ...position[side], ...part } });

  function put(square: string | null) {
    const { [held!.kind]: _, ...others } = view[held!.side].craft;
    change(held!.side, { craft: square ? { ...others, [held!.kind]: square } : others });
    hold(null);
  }
  function onSquare(square: string) {
    const piece = pieces.find((other) => other.square === square);
    if (piece) hold(piece);
    else if (held) put(square);
  }
  const from = held && view[held.side].craft[held.kind];
  return (
    <div class="bc">
      <Board
        view={view}
        pieces={pieces}
        flipped={false}
        lights={from ? { [from]: { as: "picked" } } : {}}
        cues={[]}
        onSquare={onSquare}
      />
      <div class="bc-editor">
        <p class="bc-note">Choose a craft, then an empty square.</p>
        <div class="row">
          <button type="button" disabled={!from} onClick={() => put(null)}>Remove</button>
          <button type="button" onClick={() => onChange({})}>Clear all</button>
        </div>
        <select
          aria-label="Turn and phase"
          value={`${position.turn} ${position.phase}`}
          onChange={({ currentTarget: { value } }) =>
            onChange({ ...position, turn: value.split(" ")[0], phase: value.split(" ")[1] })}
        >
          {SEATS.flatMap((side) =>
            ["move", "fire"].map((phase) => (
              <option key={side + phase} value={`${side} ${phase}`}>{capital(side)} to {phase}</option>
            ))
          )}
        </select>
        {SEATS.map((side) => {
          const hand = view[side].hand as string[];
          return (
            <div class="bc-note form" key={side} role="group" aria-label={capital(side)}>
              <div class="palette">
                {Object.keys(view.fighters).map((kind) => (
                  <button
                    type="button"
                    key={kind}
                    aria-label={kind}
                    aria-pressed={held?.side === side && held.kind === kind}
                    onClick={() => hold({ side, kind })}
                  >
                    <svg viewBox="-46 -46 92 92" aria-hidden="true">
                      <Craft kind={kind} side={side} />
                    </svg>
                  </button>
                ))}
              </div>
              <div class="row">
                {hand.map((card, index) => (
                  <button
                    type="button"
                    key={index}
                    onClick={() => change(side, { hand: hand.toSpliced(index, 1) })}
                  >
                    {card} ✕
                  </button>
                ))}
              </div>
              <div class="pair">
                <select
                  aria-label="Add a card"
                  value=""
                  onChange={(event) => change(side, { hand: [...hand, event.currentTarget.value] })}
                >
                  <option value="">Card…</option>
                  {(stock[side] as string[]).map((card) => <option key={card}>{card}</option>)}
                </select>
                <select
                  aria-label="Losses"
                  value={view[side].lost}
                  onChange={(event) => change(side, { lost: event.currentTarget.selectedIndex })}
                >
                  {[0, 1, 2, 3, 4, 5].map((lost) => <option key={lost} value={lost}>Lost {lost}</option>)}
                </select>
              </div>
              <label class="check">
                <input
                  type="checkbox"
                  checked={view[side].revealed > 0}
                  onChange={(event) => change(side, { revealed: Number(event.currentTarget.checked) })}
                />
                Phantom revealed
              </label>
            </div>
          );
        })}
      </div>
    </div>
  );
}
