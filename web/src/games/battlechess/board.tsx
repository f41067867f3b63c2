/** The board: a grid of buttons to click, under a picture of the craft and their routes. */
import { pointedClass } from "../../ui/pointing.ts";
import { capital } from "../../words.ts";
import type { Cue } from "../index.ts";
import { Craft } from "./craft.tsx";
import type { Trail } from "./trail.ts";
import type { Clash, Route, View } from "./types.gen.ts";
import "./board.css";

export type Piece = { side: "red" | "blue"; kind: string; square: string; ghost: boolean };
/** How a square is lit, and any words on it. */
export type Light = { as: "pick" | "picked" | "go" | "hit"; tag?: string };

type Props = {
  view: View;
  pieces: Piece[];
  flipped: boolean;
  lights: Record<string, Light>;
  cues: Cue<Clash>[];
  trail?: Trail;
  onSquare: (square: string) => void;
};

const FILES = "abcdefgh";

/** Every craft that the view places, with drafted legs shown as if flown. */
export function piecesOf(view: View): Piece[] {
  const legs = view.phase === "move" ? view.draft?.routes ?? [] : [];
  const held = [...Object.values(view.red.craft), ...Object.values(view.blue.craft)];
  const rams = ({ end }: Route) => held.includes(end) && !legs.some(({ start }) => start === end);
  return (["red", "blue"] as const).flatMap((side) =>
    Object.entries(view[side].craft).filter(([, at]) => at !== "cloaked").map(([kind, at]) => ({
      side,
      kind,
      square: legs.find((leg) => leg.start === at && !rams(leg))?.end ?? at,
      ghost: kind === "TP" && !view[side].revealed,
    }))
  );
}

export function Board({ view, pieces, flipped, lights, cues, trail, onSquare }: Props) {
  const turned = (index: number) => flipped ? 7 - index : index;
  const centre = (
    square: string,
  ) => [turned(FILES.indexOf(square[0])) * 100 + 50, turned(8 - Number(square[1])) * 100 + 50];
  const at = (square: string) => ({ transform: `translate(${centre(square).join("px, ")}px)` });
  const line = ({ start, end }: { start: string; end: string }) => `M${centre(start)}L${centre(end)}`;
  const enemy = view.turn === "red" ? view.blue : view.red;
  const attacks = view.fights.map((fight) => ({
    start: view[view.turn].craft[fight.attacker],
    end: enemy.craft[fight.defender],
  }));
  const drafted = view.draft?.routes ?? [];
  const shots = view.phase === "fire" ? drafted : attacks,
    legs = view.phase === "move" ? drafted : view.unflown;
  return (
    <div class="bc-board" role="group" aria-label="Board">
      {[...Array(64).keys()].map((index) => {
        const column = index % 8, row = index >> 3, square = FILES[turned(column)] + (8 - turned(row));
        const piece = pieces.find((other) => other.square === square), light = lights[square];
        return (
          <button
            type="button"
            key={square}
            data-square={square}
            class={`${(row + column) % 2 ? "dark" : ""} ${light?.as ?? ""} ${
              trail?.squares.includes(square) ? "moved" : ""
            }`}
            tabIndex={light ? 0 : -1}
            aria-label={[square, piece && `${capital(piece.side)} ${piece.kind}`, light?.tag].filter(Boolean)
              .join(", ")}
            onClick={() => onSquare(square)}
          >
            {column === 0 && <i class="rank" data-name={square[1]} />}
            {row === 7 && <i class="file-name" data-name={square[0]} />}
            {light?.tag && <b>{light.tag}</b>}
          </button>
        );
      })}
      <svg viewBox="0 0 800 800" aria-hidden="true">
        {trail?.wrecks.map(({ side, kind, square }) => (
          <g key={side + kind} class="wreck" style={at(square)}>
            <Craft kind={kind} side={side} away={(side === "blue") !== flipped} />
            <path class="cross" d="M-34-34 34 34M34-34-34 34" />
          </g>
        ))}
        {legs.map((leg) => <path key={line(leg)} class="leg" d={line(leg)} />)}
        {shots.map((shot, index) => <path key={index} class="shot" d={line(shot)} />)}
        {pieces.map(({ side, kind, square, ghost }) => (
          <g
            key={side + kind}
            class={`piece ${ghost ? "ghost" : ""} ${pointedClass(`${side} ${kind}`, square)}`}
            style={at(square)}
          >
            <Craft kind={kind} side={side} away={(side === "blue") !== flipped} />
          </g>
        ))}
        {shots.map((shot, index) => <circle key={index} class="reticle" r="47" style={at(shot.end)} />)}
        {cues.map(({ id, data }) => (
          <g key={id}>
            <path class="beam" d={line(data)} />
            <g style={at(data.wreck ?? data.end)}>
              {data.wreck
                ? (
                  <path
                    class="burst"
                    d="M0-48 11-20 38-34 23-6 48 8 19 15 24 43 1 23-21 44-19 15-48 7-22-7-37-35-10-20z"
                  />
                )
                : <circle class="shield" r="50" />}
            </g>
          </g>
        ))}
      </svg>
    </div>
  );
}
