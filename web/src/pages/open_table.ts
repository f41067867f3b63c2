import { call } from "../api.ts";
import type { NewTable, Seated, TableReport } from "../api.gen.ts";
import { drawingOf } from "../games/index.ts";
import { usualContent } from "../library/table_content.tsx";
import { ensurePlayer, sitDown } from "../player.ts";

/** Opens a table and goes to it. A `firstOrder` that fails is left for the player to give there. */
export async function openTable(wish: Partial<NewTable> & { game: string }, firstOrder?: string) {
  drawingOf(wish.game).catch(() => {}); // fetched meanwhile; the table reports a failure
  const library = wish.library ?? await usualContent(wish.game);
  await ensurePlayer();
  const { id, token } = await call<Seated>("tables", undefined, { ...wish, library });
  if (firstOrder) {
    await call<TableReport>(`tables/${id}`, token)
      .then(({ seat, ticket }) =>
        call(`tables/${id}/orders`, token, { seat, decision: ticket, order: firstOrder })
      )
      .catch(() => {});
  }
  await sitDown(id, token);
}
