/** The games, and the player's tables. */
import { useState } from "preact/hooks";
import type { Problem } from "../api.ts";
import type { GameCard, Lobby } from "../api.gen.ts";
import { emblemOf, toolNameOf } from "../games/index.ts";
import { operatorKey } from "../memory.ts";
import { Alert, Header } from "../ui/parts.tsx";
import { NewTable, openTable } from "./new_table.tsx";
import { RecoveryReminder } from "./profile/reminder.tsx";
import { CurrentTables, PastTables } from "./your_tables.tsx";
import "./home.css";

export function Home({ lobby }: { lobby: Lobby }) {
  const [setting, setSetting] = useState<GameCard | null>(null);
  const [problem, setProblem] = useState<Problem>();
  return (
    <>
      <Header />
      <main class="page">
        <h1>Games that have a judge again</h1>
        <p class="muted">
          Play a bot, send a friend a link, or find an opponent in{" "}
          <a href="#/lobby">the lobby</a>. Every rule is enforced, every secret kept and every ruling
          explained.
        </p>
        <Alert problem={problem} />
        <CurrentTables lobby={lobby} />
        <RecoveryReminder />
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
                  <span class="links">
                    <a href={`#/rules/${card.name}`}>Rules</a>
                    <a href={`#/desk/${card.name}`}>What if</a>
                    {toolNameOf(card.name) && <a href={`#/tool/${card.name}`}>{toolNameOf(card.name)}</a>}
                  </span>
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
        <PastTables lobby={lobby} />
        <p class="muted small">Unofficial and made by fans. Each game belongs to its makers.</p>
      </main>
      {setting && <NewTable lobby={lobby} card={setting} close={() => setSetting(null)} />}
    </>
  );
}
