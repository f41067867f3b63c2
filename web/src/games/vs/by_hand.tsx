/**
 * Writes the sentences with which a manual card is carried out. The referee reads them as card text.
 * Buttons and menus only draft the sentence: nothing is done until "Do it".
 */
import { useState } from "preact/hooks";
import { Dialog } from "../../ui/parts.tsx";
import { capital } from "../../words.ts";
import sentences from "./by_hand.json" with { type: "json" };
import { CardText } from "./inspector.tsx";
import { SEATS, shortName, type Thing, thingsOf } from "./things.ts";
import type { View } from "./types.gen.ts";
import "./by_hand.css";

type Props = { view: View; thing?: Thing; play: (order: string) => unknown; close: () => void };
/** The words for each choice, by its label. */
type Menu = Record<string, string>;

const BLANK = /\{(\w+)\}/g, MOST = 99;
/** The least that each number may be. */
const NUMBERS: Record<string, number> = { cards: 1, amount: 1, ATK: -MOST, DEF: -MOST };

/** What an empty box stands for. */
const usual = (least: number) => `${Math.max(0, least)}`;

/** Undefined unless it is a whole number within its limits. */
function readNumber(typed: string | undefined, least: number) {
  const text = typed?.trim().replace(/^[−–]/, "-") || usual(least);
  return /^[+-]?\d+$/.test(text) && +text >= least && +text <= MOST ? +text : undefined;
}

function inWords(blank: string, size: number) {
  if (blank === "cards") return size === 1 ? "a card" : `${size} cards`;
  return blank === "amount" || size < 0 ? `${size}` : `+${size}`;
}

function menusFor(view: View): Record<string, Menu> {
  const menu = (choices: string[]) => Object.fromEntries(choices.map((words) => [words, words]));
  const fixed = Object.entries(sentences.menus).map(([blank, choices]) => [blank, menu(choices)]);
  const sources = SEATS.flatMap((seat) =>
    thingsOf(view[seat]).filter((thing) =>
      view.cards[thing.card]?.manual && (thing.up || !view[seat].resources.includes(thing))
    )
  );
  const lasting = sources.map((
    { id, card },
  ) => [`while ${shortName(view.cards[card])} #${id} lasts`, `while #${id} remains in play`]);
  const effects = view.chain.filter(({ link }) => link.card && link.stage === "ready");
  return {
    ...Object.fromEntries(fixed),
    lasting: { ...menu(sentences.menus.lasting), ...Object.fromEntries(lasting) },
    effect: Object.fromEntries(effects.map(({ title, link }) => [`${title} #${link.id}`, `#${link.id}`])),
  };
}

/** It keeps what is typed as it is, so that a minus sign can be typed first. */
function NumberField({ blank, typed, set }: { blank: string; typed: string; set: (typed: string) => void }) {
  const least = NUMBERS[blank], size = readNumber(typed, least), name = capital(blank);
  const step = (by: number) => set(`${Math.min(MOST, Math.max(least, (size ?? 0) + by))}`);
  return (
    <div class="vs-number" data-repeats>
      <span aria-hidden="true">{name}</span>
      <button type="button" aria-label={`Less ${blank}`} onClick={() => step(-1)}>−</button>
      <input
        aria-label={name}
        aria-invalid={size === undefined}
        inputMode={least < 0 ? "text" : "numeric"}
        value={typed}
        placeholder={usual(least)}
        onInput={(event) => set(event.currentTarget.value)}
      />
      <button type="button" aria-label={`More ${blank}`} onClick={() => step(1)}>+</button>
    </div>
  );
}

export function ByHand({ view, thing, play, close }: Props) {
  const menus = menusFor(view), face = view.cards[view.chain.at(-1)?.link.card ?? ""];
  const templates = Object.entries(
    thing
      ? { ...thing.column ? sentences.character : sentences.other, ...sentences.either }
      : sentences.players,
  ).filter(([, template]) => !template.includes("{effect}") || Object.keys(menus.effect).length);
  const [template, setTemplate] = useState(templates[0][1]);
  const [given, setGiven] = useState<Record<string, string>>({});
  const [edited, setEdited] = useState<string>();
  const give = (
    blank: string,
    value: string,
  ) => (setGiven({ ...given, [blank]: value }), setEdited(undefined));

  function fill(blank: string) {
    if (blank === "it") return `#${thing!.id}`;
    if (blank in menus) return given[blank] ?? Object.values(menus[blank])[0];
    const size = readNumber(given[blank], NUMBERS[blank]);
    return size === undefined ? "…" : inWords(blank, size);
  }
  const blanks = [...template.matchAll(BLANK)].map(([, blank]) => blank).filter((blank) => blank !== "it");
  const wrong = edited === undefined && blanks.find((blank) => fill(blank) === "…");
  const sentence = edited ?? template.replace(BLANK, (_, blank) => fill(blank));
  function submit(event: Event) {
    event.preventDefault();
    close();
    play(`do ${sentence}`);
  }
  const name = thing && view.cards[thing.card] ? shortName(view.cards[thing.card]) : "a resource";
  return (
    <Dialog title={thing ? `By hand: ${name} #${thing.id}` : "By hand"} onClose={close}>
      <form class="vs-by-hand" onSubmit={submit}>
        {face?.manual && face.text && (
          <div class="vs-wording">
            <CardText face={face} />
          </div>
        )}
        {!thing && <small>To change a card in play, close this and choose the card.</small>}
        <div class="vs-words" role="group" aria-label="What to do">
          {templates.map(([label, own]) => (
            <button
              type="button"
              key={label}
              aria-pressed={own === template && edited === undefined}
              onClick={() => (setTemplate(own), setEdited(undefined))}
            >
              {label}
            </button>
          ))}
        </div>
        <div class="last">
          <div class="row">
            {blanks.map((blank) =>
              blank in NUMBERS
                ? (
                  <NumberField
                    key={blank}
                    blank={blank}
                    typed={given[blank] ?? ""}
                    set={(typed) => give(blank, typed)}
                  />
                )
                : (
                  <select
                    key={blank}
                    aria-label={capital(blank)}
                    value={fill(blank)}
                    onChange={(event) => give(blank, event.currentTarget.value)}
                  >
                    {Object.entries(menus[blank]).map(([label, words]) => (
                      <option key={label} value={words}>{label}</option>
                    ))}
                  </select>
                )
            )}
          </div>
          {wrong && (
            <p class="alert" role="alert">
              {capital(wrong)}: type a whole number from {NUMBERS[wrong]} to {MOST}.
            </p>
          )}
          <div class="copy">
            <label>
              The sentence, which you may edit
              <input value={sentence} onInput={(event) => setEdited(event.currentTarget.value)} />
            </label>
            <button type="submit" class="primary" disabled={!!wrong || !sentence.trim()}>Do it</button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}
