/** Buttons that write the sentences with which a manual card is carried out. The referee reads them as card text. */
import { useState } from "preact/hooks";
import type { Thing } from "./cards.tsx";

type Say = (sentence: string) => void;

const PLACES = [
  "your hand",
  "your KO'd pile",
  "your front row",
  "your support row",
  "your hidden area",
  "your resource row",
  "the top of your deck",
  "the bottom of your deck",
];
const SOURCES = [
  "a card from your hand",
  "a card from your KO'd pile",
  "a card from your deck",
  "the top card of your deck",
  "a card from your opponent's KO'd pile",
];
const KEYWORDS = [
  "has flight",
  "has range",
  "has reinforcement",
  "has evasion",
  "cannot attack",
  "cannot be attacked",
  "cannot be stunned",
  "cannot be KO'd",
  "cannot be targeted",
  "cannot ready",
  "cannot recover",
  "cannot cause breakthrough",
];

const signed = (size: number) => `${size < 0 ? "" : "+"}${size}`;
const sending = (what: string) => ({
  ...Object.fromEntries(
    PLACES.map((place) => [place.replace(/(the|your) /g, ""), `put ${what} into ${place}`]),
  ),
  "out of the game": `remove ${what} from the game`,
});

function Buttons({ say, of }: { say: Say; of: Record<string, string> }) {
  return (
    <>
      {Object.entries(of).map(([label, sentence]) => (
        <button
          type="button"
          key={label}
          onClick={() => say(sentence)}
        >
          {label}
        </button>
      ))}
    </>
  );
}

function Menu({ label, say, of }: { label: string; say: Say; of: Record<string, string> }) {
  function pick({ currentTarget: menu }: { currentTarget: HTMLSelectElement }) {
    say(menu.value);
    menu.value = "";
  }
  return (
    <select aria-label={label} onChange={pick}>
      <option value="">{label}…</option>
      {Object.entries(of).map(([name, sentence]) => <option key={name} value={sentence}>{name}</option>)}
    </select>
  );
}

function Size({ label, value, set }: { label: string; value: number; set: (value: number) => void }) {
  return (
    <label>
      {label}
      <input
        type="number"
        min={-99}
        max={99}
        value={value}
        onInput={(e) => set(Math.trunc(+e.currentTarget.value))}
      />
    </label>
  );
}

/** `sources` are the manual cards in play, by id, for modifiers that last while one does. */
export function OnThing(props: { thing: Thing; character: boolean; sources: [number, string][]; say: Say }) {
  const { thing, say } = props, it = `#${thing.id}`;
  const [[atk, def], setStats] = useState([1, 0]);
  const [lasting, setLasting] = useState("this turn");
  const counters = ["+1/+1 counter", "cosmic counter", "counter"].flatMap((kind) => [
    [`add a ${kind}`, `put a ${kind} on ${it}`],
    [`remove a ${kind}`, `remove a ${kind} from ${it}`],
  ]);
  const others = props.character
    ? {
      "remove from the attack": `remove ${it} from the attack`,
      "make it the defender": `${it} becomes the defender`,
    }
    : {
      "turn face down": `turn ${it} face down`,
      "turn face up": `turn ${it} face up`,
      "reveal": `reveal ${it}`,
      "replace": `replace ${it}`,
      "move onto a character": `move ${it} onto a character`,
    };
  const control = {
    "take control": `gain control of ${it}`,
    [`take control ${lasting}`]: `gain control of ${it} ${lasting}`,
  };
  return (
    <div class="vs-tools" role="group" aria-label={`By hand on ${it}`}>
      <Buttons say={say} of={thing.exhausted ? { Ready: `ready ${it}` } : { Exhaust: `exhaust ${it}` }} />
      {props.character && (
        <Buttons say={say} of={thing.stunned ? { Recover: `recover ${it}` } : { Stun: `stun ${it}` }} />
      )}
      <Buttons say={say} of={{ KO: `KO ${it}` }} />
      <Menu label="Move to" say={say} of={sending(it)} />
      <Menu label="More" say={say} of={{ ...Object.fromEntries(counters), ...control, ...others }} />
      {props.character && (
        <>
          <select aria-label="Lasting" value={lasting} onChange={(e) => setLasting(e.currentTarget.value)}>
            <option>this turn</option>
            <option>this attack</option>
            {props.sources.map(([id, name]) => (
              <option key={id} value={`while #${id} remains in play`}>while {name} lasts</option>
            ))}
          </select>
          <Menu
            label="Keyword"
            say={say}
            of={Object.fromEntries(KEYWORDS.map((word) => [word, `${it} ${word} ${lasting}`]))}
          />
          <Size label="ATK" value={atk} set={(size) => setStats([size, def])} />
          <Size label="DEF" value={def} set={(size) => setStats([atk, size])} />
          <Buttons
            say={say}
            of={{ Give: `${it} gets ${signed(atk)} ATK and ${signed(def)} DEF ${lasting}` }}
          />
        </>
      )}
    </div>
  );
}

export function OnPlayers({ say, open, effects }: { say: Say; open: boolean; effects: [number, string][] }) {
  const [size, setSize] = useState(1);
  const [source, setSource] = useState(SOURCES[0]);
  const [typed, setTyped] = useState("");
  const swings = ["you lose", "you gain", "your opponent loses", "your opponent gains"];
  const more = {
    "search my deck": "search your deck for a card",
    "shuffle my deck": "shuffle your deck",
    "reveal a card": "reveal a card from your hand",
    "reveal my hand": "reveal your hand",
    "reveal my top card": "reveal the top card of your deck",
    "opponent draws": "your opponent draws a card",
    "opponent discards": "your opponent discards a card",
    "opponent discards at random": "your opponent discards a card at random",
    "opponent reveals their hand": "your opponent reveals their hand",
    ...Object.fromEntries(effects.map(([id, title]) => [`negate ${title} #${id}`, `negate #${id}`])),
  };
  return (
    <details class="vs-by-hand" open={open}>
      <summary>By hand</summary>
      <small>For a manual card. Choose a card in play to act on it.</small>
      <div class="vs-tools">
        <Buttons say={say} of={{ Draw: "draw a card", Discard: "discard a card" }} />
        <Menu label="Cards" say={say} of={more} />
        <Size label="Amount" value={size} set={setSize} />
        <Menu
          label="Endurance"
          say={say}
          of={Object.fromEntries(swings.map((s) => [s, `${s} ${Math.abs(size)} endurance`]))}
        />
        <select
          class="wide"
          aria-label="Card to move"
          value={source}
          onChange={(e) => setSource(e.currentTarget.value)}
        >
          {SOURCES.map((name) => <option key={name}>{name}</option>)}
        </select>
        <Menu
          label="Move it to"
          say={say}
          of={{ ...sending(source), "onto a character": `put ${source} onto a character` }}
        />
        <input
          class="wide"
          aria-label="Or type it"
          placeholder="Or type it: stun #4"
          value={typed}
          onInput={(e) => setTyped(e.currentTarget.value)}
          onKeyDown={(e) => e.key === "Enter" && say(typed)}
        />
      </div>
    </details>
  );
}
