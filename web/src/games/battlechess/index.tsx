/** Battlechess at the table: turns clicks on cards and squares into the steps on offer. */
import { useLayoutEffect, useState } from "preact/hooks";
import { InBar } from "../../shell/action_bar.tsx";
import { useLoaded } from "../../ui/parts.tsx";
import { percent } from "../../words.ts";
import type { Offer, TableProps } from "../index.ts";
import { Board, type Light, piecesOf } from "./board.tsx";
import { Card, FighterPanel, FightPanel, ScoreForm, SidePanel } from "./panels.tsx";
import { useTrail } from "./trail.ts";
import type { Choice, Clash, Dogfight, View } from "./types.gen.ts";
import "./table.css";

export { Editor } from "./editor.tsx";

type Offered = Offer<Partial<Choice> | null>;

export function Table(props: TableProps<View, Offered["data"], Clash>) {
  const { view, seat, options, decision, play, preview } = props;
  const [picked, setPicked] = useState<string | null>(null);
  const [beam, setBeam] = useState(false);
  const [ram, setRam] = useState<Offered | null>(null);
  const [hovered, setHovered] = useState<string | null>(null);
  useLayoutEffect(() => {
    setPicked(null);
    setBeam(false);
    setRam(null);
    setHovered(null);
  }, [decision]);
  const trail = useTrail(view);
  const canFire = options.some(({ order }) => order === "fire");
  const [volley] = useLoaded(() => canFire ? preview("fire", true) : undefined, [decision]);

  const near = seat === "blue" ? "blue" : "red", far = near === "red" ? "blue" : "red";
  const pieces = piecesOf(view), hand = view[near].hand;
  const routes = options.filter(({ data }) => data?.route && (!data.fight || data.route.tractor === beam));
  const starts = new Set(routes.map(({ data }) => data!.route!.start));
  const from = picked ?? (starts.size === 1 ? [...starts][0] : null);
  const ends = routes.filter(({ data }) => data!.route!.start === from);
  const to = (square: string | null) => ends.find(({ data }) => data!.route!.end === square);

  const lights: Record<string, Light> = {};
  for (const start of starts) lights[start] = { as: "pick" };
  if (from) lights[from] = { as: "picked" };
  for (const { data } of ends) {
    lights[data!.route!.end] = data!.fight
      ? { as: "hit", tag: percent(data!.fight.odds!.win) }
      : { as: "go" };
  }

  function onSquare(square: string) {
    const step = to(square), piece = pieces.find((other) => other.square === square);
    const mover = pieces.find((other) => other.square === from && other.side === seat);
    setRam(null);
    if (step) step.data!.fight && view.phase === "move" ? setRam(step) : play(step.order);
    else if (decision && mover && piece?.side !== seat) {
      preview(`${mover.kind} ${view.phase === "fire" ? "x" : "-"} ${square}`);
    } else setPicked(piece && square !== from ? square : null);
  }

  const canBeam = options.some(({ data }) => data?.route?.tractor);
  const stepFor = (card: string) => options.find(({ data }) => data?.card === card);
  async function onCard(card: string) {
    const step = stepFor(card), draft = view.draft;
    setRam(null);
    if (step) play(step.order);
    else if (card === "tractor" && canBeam) setBeam(!beam);
    else if (draft && !draft.routes.length && card.split(" ")[0] === draft.card.split(" ")[0]) {
      if (await play("undo") && card !== draft.card) play(card);
    } else if (seat) preview(card === "defense" ? "block" : card);
  }

  const aimed = (ram ?? to(hovered))?.data?.fight;
  const fights = [
    ...view.fights,
    ...(canFire && volley?.data as Dogfight[] || []),
    ...(aimed ? [aimed] : []),
  ];
  const note = fights.length > 0 &&
    fights.map((fight, index) => <FightPanel key={index} fight={fight} attacker={view.turn} />);
  const studied = pieces.find(({ square }) => square === hovered) ??
    pieces.find(({ square }) => square === from);
  const hover = ({ target }: Event) => setHovered((target as HTMLElement).dataset?.square ?? null);
  return (
    <div class="bc" onPointerOver={hover} onMouseLeave={hover} onFocusIn={hover}>
      {([[far, "far"], [near, "near"]] as const).map(([side, place]) => (
        <SidePanel
          key={place}
          seat={side}
          side={view[side]}
          player={props.players[side]}
          waited={props.waiting.includes(side)}
          place={place}
        />
      ))}
      <Board
        view={view}
        pieces={pieces}
        flipped={near === "blue" && !Array.isArray(view.red.hand)}
        lights={lights}
        cues={props.cues}
        trail={trail}
        onSquare={onSquare}
      />
      {decision && view.phase === "dogfight"
        ? <ScoreForm key={decision} note={note} report={(score) => play(`score ${score}`)} />
        : (
          <InBar
            note={note}
            action={ram
              ? { label: `Ram ${ram.data!.fight!.defender}`, act: () => play(ram.order) }
              : canFire && { label: "Fire", act: () => play("fire") }}
            cancel={ram && (() => setRam(null))}
          />
        )}
      <div class="bc-notes">
        {view.draft && (
          <p class="bc-note points">
            Points left <b>{view.draft.left}</b>
          </p>
        )}
        {studied && <FighterPanel kind={studied.kind} fighter={view.fighters[studied.kind]} />}
        {view.number <= 2 && !studied && !view.draft && fights.length === 0 && (
          <p class="bc-note goal">
            <b>Destroy six enemy craft to win.</b>{" "}
            Each turn you may play a Move card, and then an Attack card. Each side's Phantom (TP) is hidden
            from the other.
          </p>
        )}
        <small>Turn {view.number} · {view.deck} cards in the deck</small>
      </div>
      <div class="bc-hand" role="group" aria-label="Your hand">
        {Array.isArray(hand) && hand.map((card, index) => (
          <Card
            key={`${card} ${index}`}
            card={card}
            lit={Boolean(stepFor(card)) || (card === "tractor" && canBeam)}
            chosen={hand.indexOf(card) === index &&
              (card === view.draft?.card || (card === "tractor" && beam))}
            onClick={() => onCard(card)}
          />
        ))}
      </div>
    </div>
  );
}
