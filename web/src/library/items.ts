/** The player's library, as the host last listed it. */
import { signal } from "@preact/signals";
import { call, readFile, saveFile } from "../api.ts";
import { ensurePlayer } from "../player.ts";
import type { Download, Item, Listing } from "./types.gen.ts";

export type Kind = Item["kind"];

export const library = signal<Listing | null>(null);

export const randomId = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(16).padStart(8, "0")).join("");
export const pageOf = (id: string) => `#/library/item/${id}`;
export const wordFor = (game: string, kind: Kind) => library.value?.kinds[game]?.[kind] ?? kind;
export const itemsOf = (game: string, ...kinds: Kind[]) =>
  library.value?.items.filter((item) => item.game === game && kinds.includes(item.kind)) ?? [];
export const isPlayable = (item: Item) => item.reading.problems.length === 0;
/** Whether a table plays it by one of the game's options, as it does a map. */
export const isOption = (item: Item) => Object.keys(item.reading.options).length > 0;
/** What the player can put in a list beyond the host's own content: their cards and figures. */
export const collectionOf = (game: string) =>
  itemsOf(game, "cards", "made").filter((item) => isPlayable(item) && !isOption(item));
/** Those that a game with these options needs, such as the map that is its mission. */
export const chosenBy = (game: string, options: Record<string, unknown>) =>
  itemsOf(game, "made").filter(isOption).filter(({ reading }) =>
    Object.entries(reading.options).every(([name, value]) => options[name] === value)
  );

/** Where this tab notes the list to offer first at the next table. */
export const NEXT_LIST = "tablejudge.list.next";

export async function loadLibrary() {
  return library.value = await call<Listing>("library");
}

function relist(id: string, item?: Item) {
  if (!library.value) return;
  const items = [...library.value.items.filter((other) => other.id !== id), ...item ? [item] : []];
  library.value = { ...library.value, items: items.sort((a, b) => b.updated - a.updated) };
}

const tapped = <T>(path: string, body: object) => call<T>(path, undefined, body);

/** Change something on the host that answers with an item. */
export async function changeItem(path: string, body: object, ask = tapped) {
  await ensurePlayer();
  const item = await ask<Item>(`library/${path}`, body);
  relist(item.id, item);
  return item;
}

export const stem = (file: File) => file.name.replace(/\.\w+$/, "");

export async function addFile(game: string, kind: Kind, file: File) {
  return changeItem(`items/${randomId()}`, { game, kind, name: stem(file), text: await readFile(file) });
}

export async function deleteItem(id: string) {
  await call(`library/items/${id}/deletion`, undefined, {});
  relist(id);
}

export async function download(path: string) {
  const { name, text } = await call<Download>(`library/${path}/file`);
  saveFile(name, text);
}
