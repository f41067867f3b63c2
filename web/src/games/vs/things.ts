/** Finding things in a view. */
import type { Offer } from "../index.ts";
import type { Choice, Face, Half, Object as Thing, View } from "./types.gen.ts";

export type { Thing };
export type Seat = "red" | "blue";
export type Option = Offer<Choice>;
/** An object or effect by its id, or a card in a zone. `copy` tells two alike apart. */
export type Focus = { id?: number; card?: string; zone?: string; copy?: number };

export const SEATS: Seat[] = ["red", "blue"];
export const other = (seat: Seat): Seat => seat === "red" ? "blue" : "red";
export const same = (a?: Focus, b?: Focus) =>
  !!a && !!b && (a.id ? a.id === b.id : !!a.card && a.card === b.card && a.zone === b.zone && !b.id);

export const gearOf = ({ equipment, more_equipment }: Thing) =>
  [...equipment ? [equipment] : [], ...more_equipment] as Thing[];
export const charactersOf = (half: Half) =>
  [...half.front, ...half.support, ...half.hidden, ...half.hidden_support] as Thing[];
/** The characters, and what they wear. */
export const ranksOf = (half: Half) => charactersOf(half).flatMap((thing) => [thing, ...gearOf(thing)]);
export const thingsOf = (half: Half) => [...ranksOf(half), ...half.resources, ...half.shifted] as Thing[];
export const thingIn = (view: View, id?: number) =>
  SEATS.flatMap((seat) => thingsOf(view[seat])).find((thing) => thing.id === id);

export const keyOf = (view: View, focus?: Focus) =>
  focus?.card ?? thingIn(view, focus?.id)?.card ??
    view.chain.find(({ link }) => link.id === focus?.id)?.link.card ?? "";

export const shortName = ({ title }: Face) => title.split(",")[0].split(" ◊ ").at(-1)!;
export const versionOf = ({ title }: Face) => title.split(",").slice(1).join(",").trim();
export const withArrows = (text: string) => text.replaceAll(">>>", "→");

/** Each kind of counter on it, with how many. */
export const countersOf = ({ counters }: Thing) =>
  [...new Set(counters)].map((kind) => [kind, counters.filter((one) => one === kind).length] as const);
