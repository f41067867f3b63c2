/** The table: two halves, the chain, and the card that is being looked at. */
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { InBar } from "../../shell/action_bar.tsx";
import { Dialog } from "../../ui/parts.tsx";
import { pointedIds } from "../../ui/pointing.ts";
import { lastPress } from "../../ui/taps.tsx";
import { capital } from "../../words.ts";
import type { Offer, TableProps } from "../index.ts";
import { type Arrow, Arrows } from "./arrows.tsx";
import { OnPlayers, OnThing } from "./by_hand.tsx";
import { FullCard, type Handle, LooseCard, shortName, type Thing } from "./cards.tsx";
import { type Seat, Side, thingsOf } from "./side.tsx";
import { Chain, Phases } from "./panels.tsx";
import { readStats, StatFields, writeStats } from "./stats.tsx";
import type { Choice, View } from "./types.gen.ts";
import "./table.css";

/** An object or effect by its id, or a card in a zone. */
export type Focus = { id?: number; card?: string; zone?: string };

const AT_ONCE = ["choose", "resource", "recruit", "attack"];
/** A finger cannot hover, so its tap only shows the card or the forecast. */
const isMouse = () => (lastPress()?.pointerType ?? "mouse") === "mouse";
const same = (a?: Focus, b?: Focus) =>
  !!a && !!b && (a.id ? a.id === b.id : a.card === b.card && a.zone === b.zone && !b.id);

export function Table(props: TableProps<View, Choice> & { onPick?: (focus: Focus) => void }) {
  const { view, options, play } = props;
  const near = (props.seat ?? "red") as Seat, far: Seat = near === "red" ? "blue" : "red";
  const [picked, pick] = useState<Focus>();
  const [pointed, point] = useState<Focus>();
  const [pile, showPile] = useState<Seat>();
  const [swap, setSwap] = useState<Offer<Choice>>();
  const byHand = options.some(({ data }) => data.verb === "do");
  const urged = byHand && view.asking === "effect";
  // A card that the player is asked about opens by itself, so that it is read before it is accepted.
  const toAccept = view.to_accept && options.length ? { card: view.to_accept, zone: "to accept" } : undefined;
  useLayoutEffect(() => {
    pick((old) => urged && old?.id ? old : toAccept);
    setSwap(undefined);
  }, [props.decision]);

  const offers = (focus?: Focus) => options.filter(({ data }) => same(focus, data));
  const moves = offers(picked).filter(({ data }) => data.verb === "move");
  function handle(focus: Focus, move?: Offer<Choice>): Handle {
    const own = offers(focus);
    function onClick() {
      props.onPick?.(focus);
      setSwap(undefined);
      if (move && isMouse()) play(move.order);
      else if (move) setSwap(move);
      else if (own.length === 1 && playsAtOnce(focus, own[0].data)) play(own[0].order);
      else {
        pick(same(focus, picked) ? undefined : focus);
        // The shell shows the refusal, and so why the card is not lit.
        const tried = !own.length && !byHand && options.length > 0 && attempt(view, near, focus);
        if (tried) props.preview(tried);
      }
    }
    const named = pointedIds().includes(`#${focus.id}`);
    return {
      lit: own.length > 0,
      picked: same(focus, picked) || named || Boolean(move && move === swap),
      onClick,
      onPoint: () => point(focus),
    };
  }
  function playsAtOnce({ id, card }: Focus, { verb }: Choice) {
    if (!isMouse()) return false;
    const editable = (byHand && id) || (card && !view.cards[card].type);
    return (verb === "choose" && !urged) || (AT_ONCE.includes(verb) && !editable);
  }

  const arrows = useMemo(() => arrowsOf(view), [view]);
  const lines = offers(picked ?? pointed)[0]?.data.lines ?? [];
  const elsewhere = options.filter(({ data }) => data.verb === "choose" && data.card && data.zone !== "hand");
  const loose = (card: string, zone: string, at: number) =>
    view.cards[card] && (
      <LooseCard key={`${card} ${at}`} face={view.cards[card]} handle={handle({ card, zone })} />
    );
  const side = (seat: Seat) => (
    <Side
      {...props}
      seat={seat}
      far={seat === far}
      handle={handle}
      moves={seat === near ? moves : []}
      showPile={() => showPile(seat)}
    />
  );
  const acts = offers(picked).filter(({ data }) => data.verb !== "move");
  const says = ({ data }: Offer<Choice>) => data.says.replaceAll(">>>", "→");
  const main = swap ?? acts[0];
  const pickedFar = thingsOf(view[far]).some(({ id }) => id === picked?.id);
  return (
    <div class={`vs-table ${pickedFar ? "picked-far" : ""}`}>
      <InBar
        action={main && { label: swap ? "Swap them" : says(main), act: () => play(main.order) }}
        cancel={main && !urged && (() => (pick(undefined), setSwap(undefined)))}
        note={picked && lines.length > 0 && <p>{lines.join(" ")}</p>}
      />
      <div class="vs-field">
        {!props.seat && view[far].hand.some((card) => card !== "?") && (
          <div class="vs-hand short" role="group" aria-label={`${capital(far)}'s hand`}>
            {view[far].hand.map((card, at) =>
              loose(card, `${far} hand`, at)
            )}
          </div>
        )}
        {side(far)}
        <Phases view={view} lines={lines.length ? lines : view.forecast} />
        {side(near)}
        <div class="vs-hand" role="group" aria-label={elsewhere.length ? "Choose a card" : "Hand"}>
          {elsewhere.length
            ? elsewhere.map(({ data }, at) => loose(data.card, data.zone, at))
            : view[near].hand.map((card, at) => loose(card, "hand", at))}
        </div>
      </div>
      <div class="vs-margin">
        <Chain view={view} handle={({ link }) => handle({ id: link.id })} />
        {byHand && (
          <OnPlayers
            open={urged}
            say={(sentence) => play(`do ${sentence}`)}
            effects={view.chain.filter(({ link }) => link.card && link.stage === "ready").map((
              { link, title },
            ) => [link.id, title])}
          />
        )}
        <Inspector
          {...props}
          focus={picked ?? toAccept ?? pointed}
          offers={picked ? offers(picked) : undefined}
          close={() => pick(undefined)}
        />
      </div>
      <Arrows arrows={arrows} />
      {pile && (
        <Dialog title={`${capital(pile)}'s KO'd pile`} onClose={() => showPile(undefined)}>
          <div class="vs-hand all" onClick={() => showPile(undefined)}>
            {view[pile].pile.map((card, at) => loose(card, pile === near ? "pile" : "their pile", at))}
          </div>
          {view[pile].removed.length > 0 && (
            <p>
              Removed from the game: {view[pile].removed.map((card) => view.cards[card].title).join("; ")}
            </p>
          )}
        </Dialog>
      )}
    </div>
  );
}

/** The order that a click on this card most likely meant. */
function attempt(view: View, seat: Seat, { id, card, zone }: Focus) {
  const thing = thingsOf(view[seat]).find((own) => own.id === id);
  const face = view.cards[thing?.card ?? card ?? ""], name = id ? `#${id}` : face.title;
  if (view.asking) {
    return !["mulligan", "initiative", "accept", "allow"].includes(view.asking) && `choose ${name}`;
  }
  if (!face?.type || (!thing && zone !== "hand")) return false;
  if (thing?.column) return `${view.step === "attack" && !view.attack ? "attack" : "use"} ${name}`;
  if (thing && (thing.up || face.type === "equipment")) return `use ${name}`;
  if (face.type === "character" && !thing && view.attack) return `power-up ${name}`;
  return `${{ "plot twist": "play", location: "flip" }[face.type] ?? (thing ? "play" : "recruit")} ${name}`;
}

function arrowsOf({ chain, attack, primary }: View): Arrow[] {
  const aimed = chain.flatMap(({ link, arrows }) =>
    arrows.map((to): Arrow => ({ from: link.id, to, kind: "target" }))
  );
  const kind = attack?.stage === "begun" ? "attack" : "proposed";
  const to = attack?.defender || (primary === "red" ? "blue" : "red");
  return [...aimed, ...attack?.attackers.map((from): Arrow => ({ from, to, kind })) ?? []];
}

/** The card that is pointed at. Once it is picked, `offers` are what can be done with it. */
function Inspector(
  props: TableProps<View, Choice> & { focus?: Focus; offers?: Offer<Choice>[]; close: () => void },
) {
  const { view, focus, offers, options, play } = props;
  const things = [...thingsOf(view.red), ...thingsOf(view.blue)];
  const thing = things.find(({ id }) => id === focus?.id);
  const key = thing?.card ?? focus?.card ?? view.chain.find(({ link }) => link.id === focus?.id)?.link.card;
  const face = view.cards[key ?? ""];
  if (!face && !thing) return null;
  const buttons = offers?.filter(({ data }) => data.verb !== "move") ?? [];
  const isManual = ({ card }: Thing) => view.cards[card]?.manual;
  const resources = [...view.red.resources, ...view.blue.resources];
  return (
    <div class={`vs-inspector ${offers ? "picked" : ""}`}>
      <FullCard face={face} thing={thing}>
        {offers && (
          <button type="button" class="quiet vs-close" aria-label="Close" onClick={props.close}>✕</button>
        )}
        {buttons.slice(1).map(({ order, data }) => (
          <button
            type="button"
            key={order}
            class="answer vs-act"
            onClick={() => play(order)}
          >
            {data.says.replaceAll(">>>", "→")}
          </button>
        ))}
        {offers && offers.length > buttons.length && <p class="vs-note">To move it, click its new place.</p>}
        {offers && face && !face.type && options.length > 0 && (thing ? !thing.up : focus?.zone === "hand") &&
          <Define key={key} card={key!} title={face.title} play={play} />}
        {offers && thing && options.some(({ data }) => data.verb === "do") && (
          <OnThing
            thing={thing}
            character={face?.type === "character" && !resources.includes(thing)}
            sources={things.filter((t) => isManual(t) && (t.up || !resources.includes(t))).map((
              t,
            ) => [t.id, shortName(view.cards[t.card])!])}
            say={(sentence) => play(`do ${sentence}`)}
          />
        )}
      </FullCard>
    </div>
  );
}

function Define({ card, title, play }: { card: string; title: string; play: (order: string) => void }) {
  const [stats, setStats] = useState(readStats(card.slice(title.length)));
  return (
    <>
      <StatFields name={title} stats={stats} onChange={setStats} />
      <button
        type="button"
        class="answer vs-act"
        onClick={() => play(`define ${title} | ${writeStats(stats)}`)}
      >
        Give it these stats
      </button>
    </>
  );
}
