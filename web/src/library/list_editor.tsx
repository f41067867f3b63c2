/** A deck, squad or force, away from any table. */
import { ListBuilder } from "../lists/builder.tsx";
import type { Draft } from "./draft.ts";
import { chosenBy, collectionOf, isOption, itemsOf } from "./items.ts";
import { useOwnPictures } from "./pictures.tsx";

/** The latest ones, since a pack holds only so many. */
const MAPS_OFFERED = 20;

export function ListEditor({ draft }: { draft: Draft }) {
  const { game, text, settings } = draft.work.value;
  const maps = [
    ...itemsOf(game, "made").filter(isOption).slice(0, MAPS_OFFERED),
    ...chosenBy(game, settings),
  ];
  const items = [...new Set([...collectionOf(game), ...maps].map(({ id }) => id))];
  return (
    <ListBuilder
      game={game}
      text={text}
      onText={(text) => draft.change({ text })}
      context={{ items, options: settings }}
      pictureOf={useOwnPictures(game)}
      onOptions={(settings) => draft.change({ settings })}
    />
  );
}
