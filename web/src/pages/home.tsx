/** The games, and the player's tables. */
import { useState } from "preact/hooks";
import type { GameCard, Lobby } from "../api.gen.ts";
import { toolNameOf } from "../games/index.ts";
import { operatorKey } from "../memory.ts";
import { Cover } from "../ui/game_mark.tsx";
import { Header, onDemand } from "../ui/parts.tsx";
import { RecoveryReminder } from "./profile/reminder.tsx";
import { CurrentTables, PastTables } from "./your_tables.tsx";
import "./home.css";

const PlayABot = onDemand(() => import("./play_a_bot.tsx"));
const NewTable = onDemand(async () => ({ default: (await import("./new_table.tsx")).NewTable }));

export function Home({ lobby }: { lobby: Lobby }) {
  const [form, setForm] = useState<{ card: GameCard; quick: boolean }>();
  const close = () => setForm(undefined);
  return (
    <>
      <Header />
      <main class="page home">
        <header>
          <h1>Pick a game. The referee knows the rules.</h1>
          <p class="muted">
            Play a bot now, send a friend a link, or find an opponent in <a href="#/lobby">the lobby</a>.
          </p>
        </header>
        <CurrentTables lobby={lobby} />
        <RecoveryReminder />
        <div class="games">
          {lobby.games.map((card) => (
            <Game
              key={card.name}
              card={card}
              open={(quick) => setForm({ card, quick })}
            />
          ))}
        </div>
        <PastTables lobby={lobby} />
        <footer>
          <a href="#/competition">Run a Battlechess competition for your club</a>
          {operatorKey.get() && <a href="#/operator">Operator's page</a>}
          <small>Unofficial and made by fans. Each game belongs to its makers.</small>
        </footer>
      </main>
      {form && (form.quick
        ? <PlayABot card={form.card} close={close} />
        : <NewTable lobby={lobby} card={form.card} close={close} />)}
    </>
  );
}

function Game({ card: { name, title, blurb }, open }: { card: GameCard; open: (quick: boolean) => void }) {
  return (
    <article aria-label={title}>
      <Cover game={name} />
      <h2>{title}</h2>
      <p>{blurb}</p>
      <div class="row">
        <button type="button" class="primary" onClick={() => open(true)}>Play a bot</button>
        <button type="button" onClick={() => open(false)}>New table…</button>
        <span class="links">
          <a href={`#/rules/${name}`}>Rules</a>
          <a href={`#/desk/${name}`}>What if</a>
          {toolNameOf(name) && <a href={`#/tool/${name}`}>{toolNameOf(name)}</a>}
        </span>
      </div>
    </article>
  );
}
