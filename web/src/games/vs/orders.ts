/** The order that a click or a drag most likely meant. The referee says whether it is legal, and why not. */
import type { Drag } from "./dragging.ts";
import { charactersOf, type Focus, type Option, other, same, type Seat, thingsOf } from "./things.ts";
import type { View } from "./types.gen.ts";

const PLAYS = ["resource", "recruit", "play", "power-up"];

/** A card's options, that of the step first. */
export const optionsFor = (view: View, options: Option[], focus?: Focus) =>
  options.filter(({ data }) => same(focus, data))
    .sort((a, b) => +(b.data.verb === view.step) - +(a.data.verb === view.step));

/** For a click on a card that is not lit. */
export function attempt(view: View, seat: Seat, { id, card, zone }: Focus) {
  const thing = thingsOf(view[seat]).find((own) => own.id === id);
  const face = view.cards[thing?.card ?? card ?? ""], name = id ? `#${id}` : face?.title;
  if (view.asking) {
    return ["effect", "attack", "strike", "recover"].includes(view.asking) && !!(id || zone === "hand") &&
      `choose ${name}`;
  }
  if (!face?.type || (!thing && zone !== "hand")) return false;
  if (thing?.column) return view.step === "attack" && !view.attack && `attack ${name}`;
  if (thing && (thing.up || face.type === "equipment")) return `use ${name}`;
  if (face.type === "character" && !thing && view.attack) return `power-up ${name}`;
  return `${{ "plot twist": "play", location: "flip" }[face.type] ?? (thing ? "play" : "recruit")} ${name}`;
}

/** The steps that make this character an attacker, if it can be one. */
function joining(view: View, own: Option[], { id = 0 }: Focus) {
  if (view.asking !== "attack") {
    return own.filter(({ data }) => data.verb === "attack").map(({ order }) => order)[0];
  }
  if (!own.length) return view.attack!.attackers.includes(id) ? "" : undefined;
  return charactersOf(view[view.primary!]).some((thing) => thing.id === id) ? own[0].order : undefined;
}

export function isMovable(view: View, options: Option[], focus: Focus) {
  const own = optionsFor(view, options, focus);
  return options.length > 0 && (joining(view, own, focus) !== undefined ||
    own.some(({ data }) => data.verb === "move" || PLAYS.includes(data.verb)));
}

/** The whole attack that a drag stands for, if it has come to the other side. */
export function attackBy(view: View, options: Option[], { focus, spot: { target } }: Drag) {
  const first = joining(view, optionsFor(view, options, focus), focus), them = other(view.primary!);
  const defender = target === them
    ? them
    : charactersOf(view[them]).some(({ id }) => `${id}` === target) && `#${target}`;
  return first !== undefined && defender
    ? [first, `choose ${defender}`].filter(Boolean).join("; ")
    : undefined;
}

/** The ways to play a card that has been dragged out. With several, the player has to say which. */
export function playsBy(view: View, options: Option[], { focus, spot }: Drag) {
  const plays = optionsFor(view, options, focus).filter(({ data }) => PLAYS.includes(data.verb));
  const isOut = spot.isOnField && !(focus.id && spot.isOnResources);
  return isOut ? plays.filter(({ data }) => data.verb === plays[0].data.verb) : [];
}
