/** A player's ratings and record, from which they can be challenged or muted. */
import { useState } from "preact/hooks";
import { call, type Problem } from "../../api.ts";
import type { GameCard, Lobby, PlayerRecord } from "../../api.gen.ts";
import { muted, setMuted } from "../../mutes.ts";
import { me } from "../../player.ts";
import { Change } from "../../shell/ratings.tsx";
import { GameMark, titleOf } from "../../ui/game_mark.tsx";
import { Alert, Header, Pending, useLoaded } from "../../ui/parts.tsx";
import { ago } from "../../words.ts";
import { NewTable } from "../new_table.tsx";
import { BY_NAME } from "../offer_fields.tsx";
import { Points, tally } from "./parts.tsx";

const OUTCOMES = { won: "Beat", lost: "Lost to", drawn: "Drew with" };

export default function PlayerPage({ lobby, id }: { lobby: Lobby; id: string }) {
  const [record, failure] = useLoaded(() => call<PlayerRecord>(`players/${id}`), []);
  const [challenge, setChallenge] = useState<GameCard | null>(null);
  const [problem, setProblem] = useState<Problem>();
  if (!record) return <Pending problem={failure} />;
  const { name, ratings, games } = record, other = id !== me.value?.id, isMuted = id in muted.value;
  return (
    <>
      <Header />
      <main class="page lobby record">
        <header>
          <h1>{name}</h1>
          {other && (
            <button type="button" onClick={() => setMuted(id, !isMuted).catch(setProblem)}>
              {isMuted ? "Unmute" : "Mute"}
            </button>
          )}
        </header>
        <Alert problem={problem} />
        {isMuted && (
          <p class="notice" role="status">
            You see none of their chat, tables or challenges, and they cannot sit at your tables. They are not
            told.
          </p>
        )}
        <ul class="rows" aria-label="Ratings">
          {lobby.games.map((card) => (
            <li key={card.name}>
              <div>
                <GameMark game={card.name} />
                <span class="what">
                  <b>{card.title}</b>
                  <small>{ratings[card.name] ? tally(ratings[card.name]) : "No rated games"}</small>
                </span>
                <b class="large">
                  <Points rating={ratings[card.name]} />
                </b>
                {other && !isMuted && (
                  <button
                    type="button"
                    aria-label={`Challenge at ${card.title}`}
                    onClick={() => setChallenge(card)}
                  >
                    Challenge
                  </button>
                )}
              </div>
            </li>
          ))}
        </ul>
        {games.length > 0 && <h2>Latest rated games</h2>}
        <ul class="rows" aria-label="Rated games">
          {games.map(({ game, at, outcome, against, before, after }) => (
            <li key={at}>
              <div>
                <span class="what">
                  <span>
                    {OUTCOMES[outcome]} {Object.entries(against).map(([id, name], index) => (
                      <span key={id}>
                        {index > 0 && ", "}
                        <a href={`#/player/${id}`}>{name}</a>
                      </span>
                    ))}
                    {Object.keys(against).length === 0 && "a player who has left"}
                  </span>
                  <small>{titleOf(lobby, game)} · {ago(at)}</small>
                </span>
                <Change before={before} after={after} />
              </div>
            </li>
          ))}
        </ul>
      </main>
      {challenge && (
        <NewTable
          lobby={lobby}
          card={challenge}
          against={BY_NAME + name}
          close={() => setChallenge(null)}
        />
      )}
    </>
  );
}
