/** What of a player's library a new table is played with. */
import { useState } from "preact/hooks";
import { me } from "../player.ts";
import { useLoaded } from "../ui/parts.tsx";
import { chosenBy, collectionOf, isOption, itemsOf, loadLibrary, wordFor } from "./items.ts";
import type { Item } from "./types.gen.ts";
import "./library.css";

/** A figure can be played only at a table that was opened with it. A deck can carry its own cards. */
const figuresOf = (game: string) => collectionOf(game).filter(({ kind }) => kind === "made");
const idsOf = (items: Item[]) => items.map(({ id }) => id);

/** For a table that is opened with one click. A bot need not agree to the player's card lists. */
export async function usualContent(game: string, withCards = false) {
  if (!me.value) return [];
  await loadLibrary();
  return idsOf(withCards ? collectionOf(game) : figuresOf(game));
}

export function useTableContent(game: string, options: Record<string, unknown>) {
  useLoaded(loadLibrary, []);
  const [ticked, setTicked] = useState<Record<string, boolean>>({});
  const figures = figuresOf(game), maps = itemsOf(game, "made").filter(isOption);
  const boxes = [
    ...figures.length
      ? [{ key: "made", items: figures, label: `Your ${wordFor(game, "made")}s`, note: namesOf(figures) }]
      : [],
    ...itemsOf(game, "cards", "pack").map((item) => ({
      key: item.id,
      items: [item],
      label: item.name,
      note: wordFor(game, item.kind),
    })),
  ].map((box) => ({ ...box, on: ticked[box.key] ?? box.key === "made" }));
  return {
    ids: idsOf([...boxes.filter(({ on }) => on).flatMap(({ items }) => items), ...chosenBy(game, options)]),
    /** An option's choices, and after them the player's own. */
    choices: (name: string, given: unknown[]) => {
      const own: unknown[] = maps.flatMap(({ reading }) => reading.options[name] ?? []);
      return [...given.filter((choice) => !own.includes(choice)), ...own];
    },
    fields: boxes.length > 0 && (
      <fieldset class="table-content">
        <legend>From your library</legend>
        {boxes.map(({ key, label, note, on }) => (
          <label class="check" key={key}>
            <input type="checkbox" checked={on} onChange={() => setTicked({ ...ticked, [key]: !on })} />
            <span>
              {label} <small>{note}</small>
            </span>
          </label>
        ))}
      </fieldset>
    ),
  };
}

function namesOf(items: Item[]) {
  const names = items.slice(0, 3).map(({ name }) => name).join(", ");
  return items.length > 3 ? `${names} and ${items.length - 3} more` : names;
}
