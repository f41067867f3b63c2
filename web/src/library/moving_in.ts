/** Moves into the library what this browser still holds: unsaved changes, and the lists of earlier versions. */
import { lobby } from "../api.ts";
import { keptItemsOf } from "../games/index.ts";
import { kept } from "../memory.ts";
import { Draft, type Work } from "./draft.ts";
import { loadLibrary } from "./items.ts";

/** By each key under which a browser once kept something: the items that its value holds. */
export type KeptItems = Record<string, (value: never) => Pick<Work, "kind" | "name" | "text">[]>;

const lists = (game: string): KeptItems => ({
  [`lists.${game}`]: (texts: Record<string, string>) =>
    Object.entries(texts).reverse().map(([name, text]) => ({ kind: "list", name, text })),
});

async function moveIn() {
  await Draft.resumeAll();
  for (const { name: game } of (await lobby).games) {
    for (const [key, itemsIn] of Object.entries({ ...lists(game), ...keptItemsOf(game) })) {
      const value = kept(key, null).get();
      if (!value) continue;
      const drafts = itemsIn(value as never).map((item) => new Draft({ game, ...item }));
      localStorage.removeItem(`tablejudge.${key}`); // each draft is kept in its place, until the host has it
      for (const draft of drafts) draft.change({});
      for (const draft of drafts) await draft.save();
    }
  }
}

const movedIn = moveIn().catch(console.error);

/** The library as it is now, with all that this browser held. */
export const openLibrary = () => movedIn.then(loadLibrary);
