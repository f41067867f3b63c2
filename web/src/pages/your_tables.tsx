/** The player's tables: who is wanted at each, and since when. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { call, type Problem } from "../api.ts";
import type { Lobby, Summary } from "../api.gen.ts";
import { pastWanted, refreshTables, yourTables } from "../attention.ts";
import { tokenFor } from "../memory.ts";
import { GameMark, titleOf } from "../ui/game_mark.tsx";
import { Alert } from "../ui/parts.tsx";
import { ago, capital, localTime, names, outcome } from "../words.ts";
import { Reminders } from "./reminders.tsx";

const FIRST_SHOWN = 4, MORE_SHOWN = 20;

const isPast = (table: Summary) => table.put_away || table.result !== null;

export function CurrentTables({ lobby }: { lobby: Lobby }) {
  const tables = yourTables.value?.filter((table) => !isPast(table)) ?? [];
  return (
    <Tables title="Your tables" lobby={lobby} tables={tables}>
      <Reminders lobby={lobby} />
    </Tables>
  );
}

export function PastTables({ lobby }: { lobby: Lobby }) {
  const past = yourTables.value?.filter(isPast) ?? [], away = past.filter((table) => table.put_away);
  function older() {
    pastWanted.value += 5 * MORE_SHOWN;
    refreshTables();
  }
  const more = past.length >= pastWanted.value ? older : undefined;
  return (
    <>
      <Tables title="Finished games" lobby={lobby} tables={past.filter((t) => !t.put_away)} more={more} />
      {away.length > 0 && (
        <details class="put-away">
          <summary>Put away</summary>
          <Tables title="Put away" lobby={lobby} tables={away} more={more} />
        </details>
      )}
    </>
  );
}

type Props = {
  title: string;
  lobby: Lobby;
  tables: Summary[];
  more?: () => void;
  children?: ComponentChildren;
};

export function Tables({ title, lobby, tables, more, children }: Props) {
  const [count, setCount] = useState(FIRST_SHOWN);
  const [problem, setProblem] = useState<Problem>();
  const shown = tables.slice(0, count), hidden = tables.length - shown.length;
  function showMore() {
    setCount(count + MORE_SHOWN);
    if (hidden < MORE_SHOWN) more?.();
  }
  function putAway({ id, put_away: away }: Summary) {
    setProblem(undefined);
    call(`tables/${id}/put-away`, tokenFor(id), { away: !away }).then(refreshTables, setProblem);
  }
  return tables.length === 0 ? null : (
    <section class="tables" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {children}
      </header>
      <ul class="rows">
        {shown.map((table) => (
          <Row
            key={table.id}
            lobby={lobby}
            table={table}
            putAway={() => putAway(table)}
          />
        ))}
      </ul>
      <Alert problem={problem} />
      {(hidden > 0 || more) && (
        <button type="button" onClick={showMore}>Show more{more ? "" : ` (${hidden})`}</button>
      )}
    </section>
  );
}

function standing({ damaged, asked, result, seats, awaited, waiting }: Summary) {
  if (damaged) return "Damaged: ask whoever runs this host";
  if (asked) return capital(asked);
  return result ? capital(outcome(result, seats)) : `Waiting for ${awaited || names(waiting) || "a judge"}`;
}

function Row({ lobby, table, putAway }: { lobby: Lobby; table: Summary; putAway: () => void }) {
  const { id, game, seats, against, title, asked, turn, moved, due } = table;
  const sides = seats.length ? [names(seats), against.join(", ")].filter(Boolean) : against;
  const name = title || titleOf(lobby, game), action = table.put_away ? "Bring back" : "Put away";
  return (
    <li class={asked ? "asked" : ""}>
      <a href={`#/${title && !seats.length ? "competition" : "table"}/${id}`}>
        <GameMark game={game} />
        <span class="what">
          <span>
            <b>{name}</b> {table.rated && <span class="tag">Rated</span>}
          </span>
          <small>{[capital(sides.join(" against ")), turn].filter(Boolean).join(" · ")}</small>
        </span>
        <span class="state">
          <em>{standing(table)}</em>
          {moved > 0 && <small title={localTime(moved)}>{due ? `by ${localTime(due)}` : ago(moved)}</small>}
        </span>
      </a>
      <button type="button" class="quiet" title={action} aria-label={`${action}: ${name}`} onClick={putAway}>
        {table.put_away ? "↑" : "✕"}
      </button>
    </li>
  );
}
