/** A card as it lies on the table: whole, or as a tile in the resource row or on its wearer. */
import { pictureOf } from "../../library/pictures.tsx";
import { pointedClass } from "../../ui/pointing.ts";
import { Art } from "./art/art.tsx";
import { teamHue } from "./art/shapes.ts";
import { countersOf, shortName, type Thing, versionOf, withArrows } from "./things.ts";
import type { Face } from "./types.gen.ts";
import "./cards.css";

/** What a drawn card needs to be lit, picked, inspected and dragged. */
export type Handle = {
  lit: boolean;
  picked: boolean;
  onClick: () => void;
  onPoint: () => void;
  onPress?: (event: PointerEvent) => void;
};

const MARKS: Record<string, string> = {
  flight: "M1 11Q3 3 15 2Q14 6 10 7H13Q11 10 7 10H9Q6 14 1 11z",
  range: "M7 1H9V5H7zM7 11H9V15H7zM1 7H5V9H1zM11 7H15V9H11zM8 6.3A1.7 1.7 0 1 0 8.01 6.3z",
  protected: "M8 1Q11 3 14 3Q15 11 8 15Q1 11 2 3Q5 3 8 1z",
  hunted: "M2 4L4 2L8 6L12 2L14 4L10 8L14 12L12 14L8 10L4 14L2 12L6 8z",
  exhausted: "M2 12Q1 4 9 4V1L15 6L9 11V8Q4 7 2 12z",
};

/** Letters that fit on one line of a card. */
const SHORT_NAME = 11;

export const classes = (...names: unknown[]) => names.filter(Boolean).join(" ");

/** The attributes that give an element the colours of this card's frame. */
export const frameOf = (face?: Face) => ({
  "data-type": face?.type ?? "back",
  style: { "--hue": teamHue(face?.teams[0] ?? face?.title.split(",")[0] ?? "") },
});

export function pressable({ lit, picked, onClick, onPoint, onPress }: Handle, ...kinds: unknown[]) {
  return {
    class: classes(...kinds, lit && "lit", picked && "picked", onPress && "movable"),
    onClick,
    onMouseEnter: onPoint,
    onFocus: onPoint,
    onPointerDown: onPress,
  };
}

/** Marks a card that a player wrote, wherever it is drawn. */
export function WrittenMark({ face }: { face?: Face }) {
  return face?.own ? <i role="img" title="written by a player" aria-label="written by a player">✎</i> : null;
}

export function Picture({ face }: { face: Face }) {
  const address = pictureOf(face.title);
  return address
    ? <img class="vs-art" src={address} alt="" draggable={false} />
    : <Art title={face.title} type={face.type} team={face.teams[0]} />;
}

function Counters({ thing }: { thing: Thing }) {
  const sign = (kind: string, count: number) =>
    ({ "cosmic counter": "★", "+1 / +1 counter": `+${count}` })[kind] ?? `●${count}`;
  return <>{countersOf(thing).map(([kind, count]) => <em key={kind} title={kind}>{sign(kind, count)}</em>)}
  </>;
}

function Value({ name, now, printed }: { name: string; now?: number; printed: number | null }) {
  const change = Math.sign((now ?? printed!) - printed!) + 1;
  return <b class={`vs-${name} ${["down", "", "up"][change]}`}>{now ?? printed}</b>;
}

/** What is printed on a card. `thing` is the character that it is in play, and `marks` are its states. */
export function CardFace({ face, thing, marks = [] }: { face: Face; thing?: Thing; marks?: unknown[] }) {
  const shown = Object.keys(MARKS).filter((word) => [...(thing ?? face).keywords, ...marks].includes(word));
  return (
    <>
      <span class="vs-window">
        <Picture face={face} />
        <b class="vs-cost">{face.cost ?? "?"}</b>
        <span class="vs-marks">
          {shown.map((word) => (
            <svg key={word} class={word} viewBox="0 0 16 16">
              <title>{word}</title>
              <path d={MARKS[word]} />
            </svg>
          ))}
          {thing && <Counters thing={thing} />}
          {!!thing?.willpower && <em title="willpower" class="willpower">W{thing.willpower}</em>}
          <WrittenMark face={face} />
          {face.manual && face.type && <i title="Part of it is carried out by hand">☞</i>}
        </span>
        {thing?.stunned && <span class="vs-stamp">Stunned</span>}
      </span>
      <strong class={classes("vs-name", shortName(face).length > SHORT_NAME && "long")}>
        {shortName(face)}
      </strong>
      {!thing && <span class="vs-text">{withArrows(face.text) || versionOf(face)}</span>}
      <span class="vs-foot">
        {face.type === "character"
          ? (
            <>
              <Value name="atk" now={thing?.atk} printed={face.atk} />
              {thing && <small>#{thing.id}</small>}
              <Value name="def" now={thing?.def} printed={face.def} />
            </>
          )
          : <span>{face.type || "needs stats"}</span>}
      </span>
    </>
  );
}

/** A card outside play. One with no `face` is shown from the back. */
export function LooseCard({ face, handle }: { face?: Face; handle: Handle }) {
  return (
    <div class="vs-slot">
      {face
        ? (
          <button type="button" {...pressable(handle, "vs-card")} {...frameOf(face)} data-name={face.title}>
            <CardFace face={face} />
          </button>
        )
        : <div class="vs-card" {...frameOf()} />}
    </div>
  );
}

type CharacterProps = { thing: Thing; face: Face; role?: string; hunted: boolean; handle: Handle };

export function Character({ thing, face, role, hunted, handle }: CharacterProps) {
  const posture = thing.stunned ? "stunned" : thing.exhausted && "exhausted";
  const marks = [posture, thing.protected && "protected", hunted && "hunted"];
  const states = [role ?? posture, ...marks.slice(1)].filter(Boolean);
  const name = [`${face.title} #${thing.id}`, `${thing.atk}/${thing.def}`, ...states].join(", ");
  return (
    <button
      type="button"
      {...pressable(handle, "vs-card vs-character", posture, role, pointedClass(`#${thing.id}`))}
      {...frameOf(face)}
      data-id={thing.id}
      data-name={name}
      aria-description={name}
    >
      <CardFace face={face} thing={thing} marks={marks} />
    </button>
  );
}

type TileProps = { thing: Thing; face?: Face; kind: "resource" | "worn" | "shifted"; handle: Handle };

/** `face` is missing for a face-down card of the opponent's. */
export function Tile({ thing, face, kind, handle }: TileProps) {
  const down = kind === "resource" && !thing.up, exhausted = thing.exhausted && "exhausted";
  const states = [down && "face down", kind === "shifted" && kind, exhausted].filter(Boolean);
  const name = [`${face?.title ?? "Resource"} #${thing.id}`, ...states].join(", ");
  return (
    <button
      type="button"
      {...pressable(handle, "vs-tile", kind, down && "down", exhausted, pointedClass(`#${thing.id}`))}
      {...frameOf(face)}
      data-id={thing.id}
      data-name={name}
      title={name}
    >
      {face && <Picture face={face} />}
      {face && kind !== "worn" && <strong class="vs-name">{shortName(face)}</strong>}
      <span class="vs-marks">
        <Counters thing={thing} />
        <WrittenMark face={face} />
      </span>
    </button>
  );
}
