/** What is not on the table but must be seen: cards to choose among, a long list of words, and the piles. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../ui/parts.tsx";
import { capital } from "../../words.ts";
import { classes, type Handle, LooseCard } from "./cards.tsx";
import { type Focus, type Option, other, type Seat } from "./things.ts";
import type { View } from "./types.gen.ts";
import "./trays.css";

type Drawing = { view: View; handle: (focus: Focus) => Handle };

const ZONES: Record<string, string> = { pile: "KO'd pile", removed: "cards removed from the game" };
const MOST_WORDS = 60;

export function Cards({ view, handle, cards, zone }: Drawing & { cards: string[]; zone: string }) {
  return (
    <>
      {cards.map((card, at) => {
        const copy = at - cards.indexOf(card);
        return (
          <LooseCard key={`${card} ${copy}`} face={view.cards[card]} handle={handle({ card, zone, copy })} />
        );
      })}
    </>
  );
}

function Group({ title, ...props }: Parameters<typeof Cards>[0] & { title: string }) {
  return props.cards.length === 0 ? null : (
    <div class="vs-group" role="group" aria-label={title}>
      <h3>{title}</h3>
      <Cards {...props} />
    </div>
  );
}

/** It lies over one side's ranks, and folds away to show them. */
function Tray({ title, near, children }: { title: string; near?: boolean; children: ComponentChildren }) {
  const [isFolded, fold] = useState(false);
  return (
    <section class={classes("vs-tray", near && "near", isFolded && "folded")} aria-label={title}>
      <button type="button" class="vs-fold" onClick={() => fold(!isFolded)}>
        {isFolded ? title : "See the table"}
      </button>
      {!isFolded && <div tabIndex={0}>{children}</div>}
    </section>
  );
}

export const isElsewhere = ({ data }: Option) =>
  data.verb === "choose" && !!data.card && data.zone !== "hand";

/** The cards outside the hand that can be chosen, and then the others that the player is being shown. */
export function CardTray(props: Drawing & { options: Option[]; seat: Seat; near: boolean }) {
  const { view, seat } = props, choices = props.options.filter(isElsewhere).map(({ data }) => data);
  const zones = Map.groupBy(choices, ({ zone }) => zone);
  const rest = (cards: string[]) => cards.filter((key) => !choices.some(({ card }) => card === key));
  const [shown, searched] = [
    rest(view.looking_at),
    rest([...view[seat].library, ...view[other(seat)].library]),
  ];
  if (!choices.length && !shown.length && !searched.length) return null;
  const titleOf = (zone: string) => {
    const name = zone.replace("their ", "");
    return `From ${name === zone ? "your" : `${capital(other(seat))}'s`} ${ZONES[name] ?? name}`;
  };
  return (
    <Tray title={choices.length ? "Choose a card" : "The cards shown"} near={props.near}>
      {[...zones].map(([zone, some]) => (
        <Group
          {...props}
          key={zone}
          title={titleOf(zone)}
          zone={zone}
          cards={some.map(({ card }) => card)}
        />
      ))}
      <Group {...props} title={choices.length ? "Also shown" : "Shown"} zone="shown" cards={shown} />
      <Group {...props} title="The rest of the deck" zone="searched" cards={[...new Set(searched)]} />
    </Tray>
  );
}

const folded = (text: string) => text.normalize("NFD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The `likely` words come first, and all the others are found by typing. */
export function WordTray(
  props: { words: string[]; likely: string[]; picked?: string; pick: (word: string) => void },
) {
  const [typed, setTyped] = useState("");
  const found = [...new Set([...props.likely, ...props.words])].filter((word) =>
    folded(word).includes(folded(typed))
  );
  const begins = (word: string) => +folded(word).startsWith(folded(typed));
  const best = found.sort((a, b) => begins(b) - begins(a)).slice(0, MOST_WORDS);
  return (
    <Tray title="Choose from the list">
      <input
        type="search"
        aria-label="Search the list"
        placeholder={`Search all ${props.words.length}`}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && best.length > 0 && props.pick(best[0])}
      />
      <div class="vs-words">
        {best.map((word) => (
          <button
            type="button"
            key={word}
            aria-pressed={word === props.picked}
            onClick={() => props.pick(word)}
          >
            {word}
          </button>
        ))}
        {found.length > best.length && <small>and {found.length - best.length} more: type to find them
        </small>}
        {!found.length && <small>Nothing in the list has “{typed}”.</small>}
      </div>
    </Tray>
  );
}

export function Piles(props: Drawing & { seat: Seat; isOwn: boolean; close: () => void }) {
  const half = props.view[props.seat], whose = props.isOwn ? "" : "their ";
  function handle(focus: Focus): Handle {
    const usual = props.handle(focus);
    return { ...usual, onPress: undefined, onClick: () => (props.close(), usual.onClick()) };
  }
  const group = (title: string, zone: string, cards: string[]) => (
    <Group view={props.view} handle={handle} title={title} zone={zone} cards={cards} />
  );
  return (
    <Dialog title={`${capital(props.seat)}'s piles`} onClose={props.close}>
      <p>The deck holds {half.deck}, and the KO'd pile {half.pile.length}.</p>
      {group("KO'd pile", `${whose}pile`, half.pile.toSorted())}
      {group("Removed from the game", `${whose}removed`, half.removed.toSorted())}
      {group("Top of the deck", "top", half.top)}
      {group("Bottom of the deck", "bottom", half.bottom)}
    </Dialog>
  );
}
