/** The table: two halves, the hand, the chain, and the card that is being looked at. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { InBar } from "../../shell/action_bar.tsx";
import { useLoaded } from "../../ui/parts.tsx";
import { lastPress } from "../../ui/taps.tsx";
import { capital } from "../../words.ts";
import type { TableProps } from "../index.ts";
import { Arrows, arrowsOf } from "./arrows.tsx";
import { ByHand } from "./by_hand.tsx";
import { CardFace, classes, frameOf, type Handle } from "./cards.tsx";
import { Cues, type Happening } from "./cues.tsx";
import { Define } from "./define.tsx";
import { type Drag, useDrag } from "./dragging.ts";
import { Inspector } from "./inspector.tsx";
import { attackBy, attempt, isMovable, optionsFor, playsBy } from "./orders.ts";
import { Chain, Phases } from "./panels.tsx";
import { Side } from "./side.tsx";
import {
  type Focus,
  keyOf,
  type Option,
  other,
  ranksOf,
  same,
  type Seat,
  thingIn,
  thingsOf,
  withArrows,
} from "./things.ts";
import { Cards, CardTray, isElsewhere, Piles, WordTray } from "./trays.tsx";
import type { Choice, View } from "./types.gen.ts";
import "./table.css";

type Props = TableProps<View, Choice, Happening> & { onPick?: (focus: Focus) => void };
/** What the big button would do, if that is not the picked card's first option. */
type Drafted = { label: string; order: string };
type Opened = { piles?: Seat; byHand?: Focus; define?: string };

const AT_ONCE = ["choose", "resource", "recruit", "attack"];
/** Pixels: the width up to which the inspector shows only a picked card, as in the styles. */
const NARROW = 700;
/** Letters that the big button has room for. */
const LONGEST_LABEL = 36;

export function Table(props: Props) {
  const { view, options, play } = props;
  const near = (props.seat ?? "red") as Seat, far = other(near);
  const table = useRef<HTMLDivElement>(null);
  const [picked, pick] = useState<Focus>();
  const [pointed, point] = useState<Focus>();
  const [drafted, draft] = useState<Drafted>();
  const [isRead, setRead] = useState(false);
  const [opened, open] = useState<Opened>({});
  const { drag, ghost, press } = useDrag(props.decision, drop);
  const mayActByHand = options.some(({ data }) => data.verb === "do");
  const isCarryingOut = mayActByHand && view.asking === "effect";
  // A card that the player is asked about opens by itself, so that it is read before it is accepted.
  const toAccept = view.to_accept && options.length ? { card: view.to_accept, zone: "to accept" } : undefined;
  const toPlace = view.asking === "effect" && options.find(({ data }) => data.verb === "move");
  useLayoutEffect(() => select(toPlace ? { id: toPlace.data.id } : toAccept), [props.decision]);

  function select(focus?: Focus) {
    pick(focus);
    draft(undefined);
    setRead(false);
  }
  const offers = (focus?: Focus) => optionsFor(view, options, focus);
  /** Only a mouse has read the card by the time it clicks, and only where the inspector is always shown. */
  const hasHovered = () =>
    (lastPress()?.pointerType ?? "mouse") === "mouse" && table.current!.offsetWidth > NARROW;
  function playsAtOnce({ id, card }: Focus, { verb }: Choice) {
    const isEditable = (mayActByHand && id) || (card && isDefinable({ card, zone: "hand" }));
    return hasHovered() && ((verb === "choose" && !isCarryingOut) || (AT_ONCE.includes(verb) && !isEditable));
  }
  function isDefinable(focus?: Focus) {
    const key = keyOf(view, focus), thing = thingIn(view, focus?.id);
    const isSecret = thing
      ? view[near].resources.includes(thing) && !thing.up
      : ["hand", "deck", "searched"].includes(focus?.zone ?? "");
    const isNew = view.written.some(({ card, status }) => card === key && status === "new");
    return options.length > 0 && isSecret && (view.cards[key]?.type === "" || isNew);
  }
  function handle(focus: Focus, move?: Option): Handle {
    const own = offers(focus), isPicked = same(focus, picked) && focus.copy === picked!.copy;
    function onClick() {
      props.onPick?.(focus);
      if (move) return hasHovered() ? play(move.order) : draft({ label: "Swap them", order: move.order });
      if (own.length === 1 && playsAtOnce(focus, own[0].data)) return play(own[0].order);
      select(isPicked ? undefined : focus);
      // The shell shows the refusal, and so why the card is not lit.
      const tried = !own.length && !isPicked && !isCarryingOut && options.length > 0 &&
        attempt(view, near, focus);
      if (tried) props.preview(tried);
    }
    return {
      lit: own.length > 0 && !drag,
      picked: drag
        ? `${focus.id}` === drag.spot.target
        : isPicked || (!!move && move.order === drafted?.order),
      onClick,
      onPoint: () => point(focus),
      onPress: isMovable(view, options, focus) ? (event) => press(focus, event) : undefined,
    };
  }
  async function drop(dropped: Drag) {
    const { move, target } = dropped.spot, order = move ?? attackBy(view, options, dropped);
    const plays = playsBy(view, options, dropped);
    if (order) return play(order);
    if (plays.length !== 1) return plays.length && select(dropped.focus);
    // A recruit that happens to land on a character must not pay a cost with it.
    const isAimed = view.cards[keyOf(view, dropped.focus)].type !== "character" || !!view.attack;
    const aimed = isAimed && Number(target) && `${plays[0].order}; choose #${target}`;
    return play(aimed && await props.preview(aimed, true) ? aimed : plays[0].order);
  }

  const draggedAttack = drag && attackBy(view, options, drag);
  const [forecast] = useLoaded(() => draggedAttack ? props.preview(draggedAttack, true) : undefined, [
    draggedAttack,
  ]);
  const lines = (drag ? forecast : offers(picked ?? pointed)[0]?.data)?.lines ?? [];
  const held = offers(drag?.focus ?? picked),
    acts = offers(picked).filter(({ data }) => data.verb !== "move");
  const defenders = !drag
    ? []
    : view.asking === "attack"
    ? options.map(({ data }) => data.id).filter((id) => !thingsOf(view[near]).some((own) => own.id === id))
    : held.flatMap(({ data }) => data.defenders);
  const hasChoices = (seat: Seat) =>
    ranksOf(view[seat]).some(({ id }) => offers({ id }).some(({ data }) => data.verb === "choose"));
  const words = options.find(({ data }) => data.words.length)?.data.words;

  const focus: Focus | undefined = picked ?? toAccept ?? pointed,
    key = keyOf(view, focus),
    face = view.cards[key];
  const thing = thingIn(view, focus?.id), dragged = drag && view.cards[keyOf(view, drag.focus)];
  const isTrayNear = hasChoices(far);
  const isPickedFar = thingsOf(view[far]).some(({ id }) => id === picked?.id) ||
    (!isTrayNear && (options.some(isElsewhere) || ["shown", "searched"].includes(picked?.zone ?? "")));
  // On a phone the inspector would lie over other things to choose, so it waits to be asked for.
  const isUnopened = !!drag || (!isRead && acts.length === 1 && hasChoices(isPickedFar ? near : far));

  const says = ({ data }: Option) => withArrows(data.says);
  const others = [
    ...acts.map((option) => ({ label: says(option), act: () => play(option.order) })),
    ...picked && isDefinable(picked)
      ? [{ label: face.type ? "Correct its stats…" : "Give it its stats…", act: () => open({ define: key }) }]
      : [],
    ...picked && thing && mayActByHand
      ? [{ label: "Change it by hand…", act: () => open({ byHand: picked }) }]
      : [],
  ];
  const isMoving = held.some(({ data }) => data.verb === "move");
  const main = drafted
    ? { label: drafted.label, act: () => play(drafted.order) }
    : isMoving
    ? undefined
    : others.shift();
  const isLong = !!main && main.label.length > LONGEST_LABEL && !drafted;
  const note = picked &&
    (isMoving ? "Choose its new place, or drag it there." : isLong ? main.label : lines.join(" "));

  const side = (seat: Seat) => (
    <Side
      view={view}
      seat={seat}
      far={seat === far}
      player={props.players[seat]}
      isAsked={props.waiting.includes(seat) || (!view.result && view.decider === seat)}
      moves={held.filter(({ data }) => data.verb === "move")}
      defenders={defenders}
      handle={handle}
      play={play}
      arePilesLit={seat === near &&
        options.some(({ data }) => data.verb !== "choose" && ["pile", "removed"].includes(data.zone))}
      showPiles={() => open({ piles: seat })}
    />
  );
  const hand = (seat: Seat) => (
    <div
      class={classes("vs-hand", seat, seat === far && "far")}
      role="group"
      aria-label={seat === near ? "Hand" : `${capital(seat)}'s hand`}
    >
      <Cards
        view={view}
        handle={handle}
        cards={view[seat].hand}
        zone={seat === near ? "hand" : `${seat} hand`}
      />
    </div>
  );
  const arrows = useMemo(() => arrowsOf(view), [view]), close = () => open({});
  return (
    <div
      ref={table}
      class={classes("vs-table always-dark", isPickedFar && "picked-far", isUnopened && "unopened")}
    >
      <InBar
        action={main &&
          {
            ...main,
            label: isLong ? (acts[0].data.verb === "use" ? "Use this power" : "Pay this cost") : main.label,
          }}
        cancel={main && !isCarryingOut && (() => select())}
        note={note && <p>{note}</p>}
      >
        {picked && isUnopened && !drag && (
          <button type="button" class="vs-read" onClick={() => setRead(true)}>Read it</button>
        )}
        {mayActByHand && !main && (
          <button type="button" onClick={() => open({ byHand: {} })}>
            By hand…
          </button>
        )}
      </InBar>
      {!props.seat && view[far].hand.some((card) => card !== "?") && hand(far)}
      {side(far)}
      <Phases view={view} lines={lines.length ? lines : view.forecast} />
      {side(near)}
      {hand(near)}
      {words
        ? (
          <WordTray
            key={props.decision}
            words={words}
            likely={options.map(({ data }) => data.says).filter(Boolean)}
            picked={drafted?.order.replace("choose ", "")}
            pick={(word) => draft({ label: `Choose ${word}`, order: `choose ${word}` })}
          />
        )
        : (
          <CardTray
            key={props.decision}
            view={view}
            handle={handle}
            options={options}
            seat={near}
            near={isTrayNear}
          />
        )}
      <div class="vs-margin">
        <Chain view={view} handle={({ link }) => handle({ id: link.id })} />
        {(face || thing) && (
          <Inspector key={key} face={face} thing={thing} close={picked && (() => select())}>
            {picked &&
              others.map(({ label, act }) => (
                <button type="button" key={label} class="answer vs-act" onClick={act}>{label}</button>
              ))}
          </Inspector>
        )}
      </div>
      <Arrows arrows={arrows} />
      <Cues cues={props.cues} view={view} seat={props.seat} />
      <div class="vs-ghost" ref={ghost} aria-hidden="true">
        {dragged && (
          <div class="vs-card" {...frameOf(dragged)}>
            <CardFace face={dragged} />
          </div>
        )}
      </div>
      {opened.piles && (
        <Piles view={view} handle={handle} seat={opened.piles} isOwn={opened.piles === near} close={close} />
      )}
      {opened.byHand && mayActByHand && (
        <ByHand view={view} thing={thingIn(view, opened.byHand.id)} play={play} close={close} />
      )}
      {opened.define && (
        <Define card={opened.define} title={opened.define.split(" |")[0]} play={play} close={close} />
      )}
    </div>
  );
}
