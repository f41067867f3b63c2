/** A game's picture, cut down to stand beside a row of a list. */
import type { Lobby } from "../api.gen.ts";
import { emblemOf } from "../games/index.ts";
import "./rows.css";

export const titleOf = (lobby: Lobby, game: string) =>
  lobby.games.find(({ name }) => name === game)?.title ?? game;

export function GameMark({ game }: { game: string }) {
  const Emblem = emblemOf(game);
  return (
    <span class="game-mark">
      <Emblem />
    </span>
  );
}
