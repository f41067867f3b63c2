/** A game's ladder. */
import { call } from "../../api.ts";
import type { Lobby, Ranked } from "../../api.gen.ts";
import { me } from "../../player.ts";
import { Alert, Header, useLoaded } from "../../ui/parts.tsx";
import { Points, Tabs, tally } from "./parts.tsx";
import "../../ui/rows.css";

export default function Ladder({ lobby, game }: { lobby: Lobby; game: string }) {
  const [ranked, problem] = useLoaded(() => call<Ranked[]>(`ladder/${game}`), [game]);
  return (
    <>
      <Header />
      <main class="page lobby">
        <header>
          <h1>Ladders</h1>
          <Tabs at="ladder" game={game} />
        </header>
        <nav class="row ladder-games" aria-label="Games">
          {lobby.games.map(({ name, title }) => (
            <a
              key={name}
              class="button"
              href={`#/ladder/${name}`}
              aria-current={name === game ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <Alert problem={problem} />
        {ranked?.length === 0 && (
          <p class="empty">
            Nobody has a rating in this game yet. Tick <b>Rated</b> when you{" "}
            <a href="#/lobby">open a table</a>.
          </p>
        )}
        <ol class="rows">
          {ranked?.map(({ rank, id, name, rating }) => (
            <li key={id} class={id === me.value?.id ? "asked" : ""}>
              <a href={`#/player/${id}`}>
                <span class="rank">{rank}</span>
                <span class="what">
                  <b>{name}</b>
                  <small>{tally(rating)}</small>
                </span>
                <b class="large">
                  <Points rating={rating} />
                </b>
              </a>
            </li>
          ))}
        </ol>
        <p class="muted small">
          Everyone starts at 1500. A rating with a question mark rests on fewer than five games, and ranks
          below the others.
        </p>
      </main>
    </>
  );
}
