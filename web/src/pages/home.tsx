/** The games, and this browser's tables. */
import { useEffect, useState } from "preact/hooks";
import { call, type Problem } from "../api.ts";
import type { GameCard, Lobby, Summary } from "../api.gen.ts";
import { emblemOf, toolNameOf } from "../games/index.ts";
import { operatorKey, tokens } from "../memory.ts";
import { Alert, Header, useLoaded } from "../shell/parts.tsx";
import { names } from "../words.ts";
import { NewTable, openTable } from "./new_table.tsx";
import "./home.css";

const TABLES_LISTED = 200;

export function Home({ lobby }: { lobby: Lobby }) {
  const [setting, setSetting] = useState<GameCard | null>(null);
  const [problem, setProblem] = useState<Problem>();
  return (
    <>
      <Header />
      <main class="page">
        <h1>Games that have a judge again</h1>
        <p class="muted">Every rule enforced, every secret kept, every ruling explained.</p>
        <Alert problem={problem} />
        <div class="games">
          {lobby.games.map((card) => {
            const Emblem = emblemOf(card.name);
            return (
              <article key={card.name} aria-label={card.title}>
                <Emblem />
                <h2>{card.title}</h2>
                <p>{card.blurb}</p>
                <div class="row">
                  <button
                    type="button"
                    class="primary"
                    onClick={() => openTable({ game: card.name }).catch(setProblem)}
                  >
                    Play a bot
                  </button>
                  <button type="button" onClick={() => setSetting(card)}>New table…</button>
                  <a href={`#/rules/${card.name}`}>Rules</a>
                  <a href={`#/desk/${card.name}`}>What if</a>
                  {toolNameOf(card.name) && <a href={`#/tool/${card.name}`}>{toolNameOf(card.name)}</a>}
                </div>
              </article>
            );
          })}
        </div>
        <p class="row">
          <a href="#/competition">Run a Battlechess competition for your club</a>
          {operatorKey.get() && (
            <>
              · <a href="#/operator">Operator's page</a>
            </>
          )}
        </p>
        <YourTables lobby={lobby} />
        <p class="muted small">Unofficial and made by fans. Each game belongs to its makers.</p>
      </main>
      {setting && <NewTable lobby={lobby} card={setting} close={() => setSetting(null)} />}
    </>
  );
}

function YourTables({ lobby }: { lobby: Lobby }) {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setTick(tick + 1), 10_000);
    return () => clearTimeout(timer);
  }, [tick]);
  const newest = Object.entries(tokens.get()).reverse().slice(0, TABLES_LISTED);
  const [tables] = useLoaded(
    () => call<Summary[]>("summaries", undefined, { tokens: Object.fromEntries(newest) }),
    [tick],
  );
  if (!tables?.length) return null;
  return (
    <section class="tables" aria-label="Your tables">
      <h2>Your tables</h2>
      {tables.map(({ id, game, seats, against, waiting, result, title, role }) => {
        const asked = role === "player" && seats.some((seat) => waiting.includes(seat));
        const ending = result?.winners.length ? `${names(result.winners)} won` : "Drawn";
        return (
          <a key={id} href={`#/table/${id}`} class={asked ? "asked" : ""}>
            <b>{title || (lobby.games.find(({ name }) => name === game)?.title ?? game)}</b>
            <span>
              {seats.length ? names(seats) : "Watching"}
              {against.length > 0 && `, against ${against.join(", ")}`}
            </span>
            <em>{asked ? "Your move" : result ? ending : `Waiting for ${names(waiting) || "a judge"}`}</em>
          </a>
        );
      })}
    </section>
  );
}
