/** A card, drawn three ways: in a hand or pile, in play, and in full. */
import type { ComponentChildren } from "preact";
import { pictureOf } from "../../library/pictures.tsx";
import { Origin } from "../../ui/parts.tsx";
import { teamHue } from "./hue.ts";
import type { Face, Object as Thing } from "./types.gen.ts";
import "./cards.css";

export type { Thing };
/** What a drawn card needs to be lit, picked and inspected. */
export type Handle = { lit: boolean; picked: boolean; onClick: () => void; onPoint: () => void };

const MARKS: Record<string, string> = { flight: "✈", range: "◎" };

export const shortName = (face: Face) => face.title.split(",")[0].split(" ◊ ").at(-1);
const version = (face: Face) => face.title.split(",").slice(1).join(",").trim();

function tint(face?: Face) {
  if (face?.type !== "character") {
    return { "--hue": face?.type === "plot twist" ? 270 : 80, "--chroma": 0.03 };
  }
  return { "--hue": teamHue(face.teams[0] ?? "") };
}

function pressable({ lit, picked, onClick, onPoint }: Handle, kinds: (string | false)[]) {
  const names = [...kinds, lit && "lit", picked && "picked"].filter(Boolean).join(" ");
  return { class: names, onClick, onMouseEnter: onPoint, onFocus: onPoint };
}

function Marks({ face }: { face: Face }) {
  return (
    <span class="vs-marks">
      {face.keywords.filter((word) => MARKS[word]).map((word) => <i key={word} title={word}>{MARKS[word]}
      </i>)}
      {face.manual && <em>manual</em>}
    </span>
  );
}

/** Marks a card that a player wrote, wherever it is drawn. */
export function WrittenMark({ face }: { face?: Face }) {
  return face?.own ? <i role="img" title="written by a player" aria-label="written by a player">✎</i> : null;
}

function Picture({ face }: { face: Face }) {
  const address = pictureOf(face.title);
  return address ? <img class="vs-picture" src={address} alt="" draggable={false} /> : null;
}

export function LooseCard({ face, handle }: { face: Face; handle: Handle }) {
  return (
    <button type="button" {...pressable(handle, ["vs-card"])} style={tint(face)} data-name={face.title}>
      <span class="vs-head">
        <b class="vs-cost">{face.cost ?? "?"}</b> <strong>{shortName(face)}</strong>
      </span>
      <small>
        <WrittenMark face={face} />{" "}
        {face.type === "character" ? version(face) || face.teams[0] : face.type || "needs its stats"}
      </small>
      <Picture face={face} />
      <span class="vs-text">{face.text.replaceAll(">>>", "→")}</span>
      <span class="vs-foot">
        <Marks face={face} />
        {face.type === "character" && <b class="vs-stats">{face.atk}/{face.def}</b>}
      </span>
    </button>
  );
}

function Value({ now, printed }: { now: number; printed: number | null }) {
  const change = Math.sign(now - (printed ?? 0));
  return <span class={["down", "", "up"][change + 1]}>{now}{["▾", "", "▴"][change + 1]}</span>;
}

export function Character(props: { thing: Thing; face: Face; role?: string; handle: Handle }) {
  const { thing, face, role } = props;
  const state = thing.stunned
    ? "stunned"
    : role ?? (thing.exhausted ? "exhausted" : thing.protected && "protected");
  const cosmic = thing.counters.includes("cosmic counter");
  const plain = thing.counters.filter((counter) => counter === "counter").length;
  return (
    <button
      type="button"
      {...pressable(props.handle, [
        "vs-character",
        thing.exhausted && "exhausted",
        thing.stunned && "stunned",
      ])}
      style={tint(face)}
      data-id={thing.id}
      data-name={`${face.title} #${thing.id}, ${thing.atk}/${thing.def}${state ? `, ${state}` : ""}`}
    >
      <span class="vs-head">
        <b class="vs-cost">{face.cost}</b> <strong>{shortName(face)}</strong>
      </span>
      <small class={`vs-state ${role ? "role" : ""}`}>
        <WrittenMark face={face} /> #{thing.id} {state} {cosmic && <span title="cosmic counter">★</span>}{" "}
        {plain > 0 && `●${plain}`}
      </small>
      <Picture face={face} />
      <span class="vs-foot">
        <Marks face={face} />
        <b class="vs-stats">
          <Value now={thing.atk} printed={face.atk} />/<Value now={thing.def} printed={face.def} />
        </b>
      </span>
    </button>
  );
}

/** A resource or an equipment. `face` is missing for a face-down card of the opponent's. */
export function Chip(
  { thing, face, worn, handle }: { thing: Thing; face?: Face; worn?: boolean; handle: Handle },
) {
  const down = !worn && !thing.up;
  return (
    <button
      type="button"
      {...pressable(handle, ["vs-chip", down && "down", !face && "unknown", thing.exhausted && "exhausted"])}
      data-id={thing.id}
      aria-label={`${face?.title ?? "Resource"} #${thing.id}${down ? ", face down" : ""}${
        thing.exhausted ? ", exhausted" : ""
      }`}
    >
      {thing.exhausted && "↷ "}
      <WrittenMark face={face} /> {face ? shortName(face) : "?"} {face?.manual && !down && <em>manual</em>}
    </button>
  );
}

export function FullCard(
  { face, thing, children }: { face?: Face; thing?: Thing; children?: ComponentChildren },
) {
  const kinds = face &&
    [face.type, ...face.teams, ...face.keywords, face.cost !== null && `cost ${face.cost}`];
  return (
    <section class="vs-full" style={tint(face)} aria-label="Card">
      <h3>{face?.title ?? "A face-down resource"} {thing && <small>#{thing.id}</small>}</h3>
      {children}
      {face && (
        <>
          <Picture face={face} />
          <small>
            {kinds!.filter(Boolean).join(" · ")} {face.type === "character" && `· ${face.atk}/${face.def}`}
          </small>
          <p>{face.text.replaceAll(">>>", "→")}</p>
          {thing?.notes.map((note, at) => <p class="vs-note" key={at}>{note}</p>)}
          {face.manual && <small>Manual: the players carry out its text.</small>}
          {face.own && (
            <p class="vs-note">
              <WrittenMark face={face} /> {face.written.join(" ") || "A player wrote this card."}
            </p>
          )}
          {face.house.length > 0 && (
            <small>
              <Origin /> {face.house.join(", ")}
            </small>
          )}
        </>
      )}
    </section>
  );
}
