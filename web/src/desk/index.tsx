/**
 * The judge's desk, loaded on demand: #/rules/GAME[/RULE | /house | /?q=WORDS]
 * and #/desk/GAME[/example/N | /position/DATA[/STEP] | /table/ID].
 */
import type { Lobby } from "../api.gen.ts";
import { Problem } from "../api.ts";
import { Failure } from "../ui/parts.tsx";
import { ManualPage } from "./manual.tsx";
import { WhatIf } from "./what_if.tsx";
import "./desk.css";

export default function Desk({ lobby, path }: { lobby: Lobby; path: string[] }) {
  const [page, game, ...rest] = path;
  const card = lobby.games.find(({ name }) => name === game?.toLowerCase());
  if (!card) return <Failure problem={new Problem("this host has no such game")} />;
  if (page === "rules") return <ManualPage key={card.name} lobby={lobby} card={card} part={rest[0]} />;
  return <WhatIf key={path.join()} lobby={lobby} card={card} from={rest} />;
}
