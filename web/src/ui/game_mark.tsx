/** A game's picture: whole, or cut down to stand beside a row of a list. */
import type { Lobby } from "../api.gen.ts";
import { coverOf } from "../games/index.ts";
import "./rows.css";

export const titleOf = (lobby: Lobby, game: string) =>
  lobby.games.find(({ name }) => name === game)?.title ?? game;

export function Cover({ game }: { game: string }) {
  const address = coverOf(game);
  return address ? <img class="cover" src={address} alt="" /> : <span class="cover" />;
}

export function GameMark({ game }: { game: string }) {
  return (
    <span class="game-mark">
      <Cover game={game} />
    </span>
  );
}
