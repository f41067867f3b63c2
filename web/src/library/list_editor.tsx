/** A deck, squad or force, away from any table. */
import { ListBuilder } from "../lists/builder.tsx";
import type { Draft } from "./draft.ts";
import { collectionOf, isOption, itemsOf } from "./items.ts";
import { useOwnPictures } from "./pictures.tsx";

export function ListEditor({ draft }: { draft: Draft }) {
  const { game, text, settings } = draft.work.value;
  const items = [...collectionOf(game), ...itemsOf(game, "made").filter(isOption)].map(({ id }) => id);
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
