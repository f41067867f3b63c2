/** The library's pages: `#/library`, then `item/ID`, `new/GAME/KIND`, `shared/CODE` or `pictures/GAME`. */
import type { Lobby } from "../api.gen.ts";
import { me } from "../player.ts";
import { Pending, useLoaded } from "../ui/parts.tsx";
import { ItemPage } from "./item_page.tsx";
import { openLibrary } from "./moving_in.ts";
import { Overview } from "./overview.tsx";
import { PicturesPage } from "./pictures_page.tsx";
import { SharedPage } from "./shared_page.tsx";
import "./library.css";

export default function Library({ lobby, path }: { lobby: Lobby; path: string[] }) {
  const [page, id, kind] = path;
  const [listing, problem] = useLoaded(openLibrary, [page === undefined, me.value?.id]);
  if (!listing) return <Pending problem={problem} />;
  if (page === "shared") return <SharedPage key={id} lobby={lobby} code={id} />;
  if (page === "item") return <ItemPage lobby={lobby} id={id} />;
  if (page === "new") return <ItemPage lobby={lobby} game={id} kind={kind} />;
  const card = lobby.games.find(({ name }) => name === id);
  if (page === "pictures" && card?.has_pictures) return <PicturesPage key={id} card={card} />;
  return <Overview lobby={lobby} />;
}
