/** The card that is being looked at, in full, with all that explains it. */
import type { ComponentChildren } from "preact";
import { Explained } from "../../ui/explained.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Origin } from "../../ui/parts.tsx";
import { RuleLink } from "../../ui/rules.tsx";
import { capital } from "../../words.ts";
import { frameOf, Picture, WrittenMark } from "./cards.tsx";
import { remindersFor } from "./keywords.ts";
import { countersOf, type Thing, versionOf, withArrows } from "./things.ts";
import type { Face, Term } from "./types.gen.ts";
import "./inspector.css";

type Props = {
  /** Missing for a face-down card of the opponent's. */
  face?: Face;
  thing?: Thing;
  close?: () => void;
  /** What can be done with it. */
  children?: ComponentChildren;
};

function Value({ name, value, terms = [] }: { name: string; value: number | null; terms?: Term[] }) {
  return (
    <b class={`vs-${name.toLowerCase()}`}>
      {terms.length ? <Explained game="vs" title={name} parts={terms}>{value}</Explained> : value}{" "}
      <small>{name}</small>
    </b>
  );
}

/** Its text, with the lines that the referee leaves to the players marked. */
export function CardText({ face }: { face: Face }) {
  const isUnread = (line: string) => face.unread.includes(line);
  const lines = face.text.split("\n").filter(Boolean);
  const shown = face.unread.every((line) => lines.includes(line)) ? lines : [...lines, ...face.unread];
  return (
    <>
      {shown.map((line, at) => (
        <p key={at} class={isUnread(line) ? "vs-unread" : ""}>
          {isUnread(line) && <b>☞ By hand:</b>} {withArrows(line)}
        </p>
      ))}
    </>
  );
}

function Reminder({ word, rule, reminder }: { word: string; rule: string; reminder: string }) {
  return (
    <li>
      <b>{capital(word)}.</b> {reminder} <RuleLink game="vs" id={rule} />
    </li>
  );
}

function Explanations({ face, thing }: { face: Face; thing?: Thing }) {
  const reminders = remindersFor(face, thing?.column ? thing.keywords : face.keywords);
  return (
    <ul class="vs-explanations">
      {thing?.stunned && (
        <Reminder
          word="stunned"
          rule="CR-42"
          reminder="It cannot fight, and its text is off. Unless it recovers, it is KO'd."
        />
      )}
      {thing?.protected && (
        <Reminder word="protected" rule="CR-37" reminder="Only a character with flight can attack it." />
      )}
      {thing &&
        countersOf(thing).map(([kind, count]) => <li key={kind} class="vs-note">{count} × {kind}</li>)}
      {!!thing?.willpower && <li class="vs-note">willpower {thing.willpower}</li>}
      {thing?.notes.map((note, at) => <li key={at} class="vs-note">{note}</li>)}
      {reminders.map((one) => <Reminder key={one.word} {...one} />)}
      {face.manual && face.type && (
        <Reminder
          word="manual"
          rule="VS-H10"
          reminder={face.reading.length
            ? "The referee runs all but the marked lines, which its player carries out."
            : "Its player carries out its text."}
        />
      )}
      {face.own && (
        <li class="vs-note">
          <WrittenMark face={face} /> {face.written.join(" ") || "A player wrote this card."}
        </li>
      )}
      {face.reading.length > 0 && (
        <li>
          <details>
            <summary>How the referee reads this card</summary>
            {face.reading.map((line, at) => <p key={at}>{line}</p>)}
          </details>
        </li>
      )}
      {face.house.length > 0 && (
        <li>
          <Origin /> {face.house.join(", ")}
        </li>
      )}
    </ul>
  );
}

export function Inspector({ face, thing, close, children }: Props) {
  const fighter = thing?.column ? thing : undefined;
  return (
    <section
      class={`vs-inspector ${close ? "picked" : ""}`}
      aria-label="Card"
      tabIndex={0}
      {...frameOf(face)}
    >
      {close && (
        <button type="button" class="icon vs-close" aria-label="Close" onClick={close}>
          <Icon name="close" />
        </button>
      )}
      <div class="vs-full">
        <h3>
          {face?.title.split(",")[0] ?? "A face-down resource"}{" "}
          <small>{face && versionOf(face)} {thing && `#${thing.id}`}</small>
        </h3>
        {face && (
          <>
            <div class="vs-window">
              <Picture face={face} />
              <b class="vs-cost" title="cost">{face.cost ?? "?"}</b>
            </div>
            <p class="vs-kind">{[face.type || "needs its stats", ...face.teams].join(" · ")}</p>
            <div class="vs-wording">
              <CardText face={face} />
            </div>
            {face.type === "character" && (
              <p class="vs-foot">
                <Value name="ATK" value={fighter?.atk ?? face.atk} terms={fighter?.atk_terms} />
                <Value name="DEF" value={fighter?.def ?? face.def} terms={fighter?.def_terms} />
              </p>
            )}
          </>
        )}
      </div>
      <div class="vs-acts">{children}</div>
      {face && <Explanations face={face} thing={thing} />}
    </section>
  );
}
