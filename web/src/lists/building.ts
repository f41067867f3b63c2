/** What the builder's panes share, and what a game's folder may give them in `list_art.tsx`. */
import type { ComponentType } from "preact";
import type { CatalogueItem, Entry, Part } from "../api.gen.ts";
import type { Pool } from "./catalogue.ts";
import type { Tap } from "./rows.ts";

export type ListArt = {
  /** Fills a box of any shape, and is shown where the player has no picture of their own. */
  Picture?: ComponentType<{ item: CatalogueItem }>;
  /** Fields for what a line says after "|" of a thing that the pack lacks. */
  Details?: ComponentType<{ name: string; details: string; onChange: (details: string) => void }>;
};

const art = import.meta.glob<ListArt>("../games/*/list_art.tsx");
export const listArtOf = (game: string) => art[`../games/${game}/list_art.tsx`]?.() ?? Promise.resolve({});

export type Building = {
  game: string;
  pool?: Pool;
  art: ListArt;
  pictureOf: (name: string) => string | undefined;
  /** Every part that a list can have, and those that this one may. */
  parts: Part[];
  openParts: Part[];
  rows: Map<string, Entry>;
  tap: (...taps: Tap[]) => void;
  /** Adds or removes copies of an item or one of its variants. */
  add: (item: CatalogueItem, name: string, part: string, by: number) => void;
  study: (item: CatalogueItem) => void;
};

/** Tells the counters of one name apart. */
export function counterLabels(
  { parts }: Building,
  item: CatalogueItem,
  name: string,
  part: string,
): [string, string] {
  const title = parts.find(({ key }) => key === part)?.title ?? "";
  const isPlain = part === Object.keys(item.costs)[0];
  const where = isPlain ? "" : ` in the ${title === title.toUpperCase() ? title : title.toLowerCase()}`;
  return [`One fewer ${name}${where}`, `One more ${name}${where}`];
}
