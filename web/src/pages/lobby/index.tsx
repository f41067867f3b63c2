/** The lobby: open tables, games to watch, and who has been about. */
import { useEffect, useRef, useState } from "preact/hooks";
import { call, type Problem } from "../../api.ts";
import type { GameCard, ListedTable, Listing, Lobby, PlayerRecord, Visitor } from "../../api.gen.ts";
import { wantedAt } from "../../attention.ts";
import { muted } from "../../mutes.ts";
import { me } from "../../player.ts";
import { fieldsOf } from "../../ui/fields.tsx";
import { Cover, GameMark, titleOf } from "../../ui/game_mark.tsx";
import { Alert, Header } from "../../ui/parts.tsx";
import { ago, capital, pace } from "../../words.ts";
import { NewTable } from "../new_table.tsx";
import { ANYONE } from "../offer_fields.tsx";
import { Tables } from "../your_tables.tsx";
import { Points, Tabs, useListing } from "./parts.tsx";
import { SitDown } from "./sit_down.tsx";

/** With an `id`, that open table's terms are shown over the page. */
export default function LobbyPage({ lobby, id }: { lobby: Lobby; id?: string }) {
  const [listing, problem] = useListing();
  const [opening, setOpening] = useState<GameCard | null>(null);
  useCallToLiveTable(listing);
  return (
    <>
      <Header />
      <main class="page lobby">
        <header>
          <h1>Lobby</h1>
          <Tabs at="lobby" game={lobby.games[0].name} />
        </header>
        <Alert problem={problem} />
        <div class="columns">
          <div>
            <section aria-label="Open a table">
              <h2>Open a table</h2>
              <div class="game-buttons">
                {lobby.games.map((card) => (
                  <button
                    type="button"
                    key={card.name}
                    onClick={() => setOpening(card)}
                  >
                    <Cover game={card.name} /> <span>{card.title}</span>
                  </button>
                ))}
              </div>
            </section>
            <Tables title="Waiting for you" lobby={lobby} tables={wantedAt.value} />
            <section aria-label="Looking for a game">
              <h2>Looking for a game</h2>
              {listing?.open.length === 0 && (
                <p class="empty">
                  No table is open. Open a slow one, and it stays here until someone sits down.
                </p>
              )}
              <ul class="rows">
                {listing?.open.map((table) => <OpenRow key={table.id} lobby={lobby} table={table} />)}
              </ul>
            </section>
            {Boolean(listing?.playing.length) && (
              <section aria-label="Games to watch">
                <h2>Games to watch</h2>
                <ul class="rows">
                  {listing!.playing.map((table) => <PlayingRow key={table.id} lobby={lobby} table={table} />)}
                </ul>
              </section>
            )}
          </div>
          <Players visitors={listing?.visitors} />
        </div>
      </main>
      {opening && <NewTable lobby={lobby} card={opening} against={ANYONE} close={() => setOpening(null)} />}
      {id && <SitDown key={id} lobby={lobby} id={id} />}
    </>
  );
}

type RowProps = { lobby: Lobby; table: ListedTable };

const isYours = (table: ListedTable) => table.players.some(({ id }) => id === me.value?.id);

/** Someone who waits here for a live game is taken to it when it begins. */
function useCallToLiveTable(listing?: Listing) {
  const waiting = useRef<string[]>([]);
  useEffect(() => {
    const begun = listing?.playing.find(({ id }) => waiting.current.includes(id));
    waiting.current = listing?.open.filter((table) =>
      table.offer.live && isYours(table)
    ).map(({ id }) => id) ?? [];
    if (begun) location.hash = `#/table/${begun.id}`;
  }, [listing]);
}

function Sitters({ table, between }: { table: ListedTable; between: string }) {
  return (
    <span>
      {table.players.map(({ name, seat, rating }, index) => (
        <span key={seat}>
          {index > 0 && between}
          <b>{name || capital(seat)}</b> <Points rating={rating} />
        </span>
      ))} {table.offer.rated && <span class="tag">Rated</span>}
    </span>
  );
}

function OpenRow({ lobby, table }: RowProps) {
  const { id, game, offer, clock } = table, yours = isYours(table);
  const seats = offer.open.length > 1 ? ` · ${offer.open.length} seats free` : "";
  return (
    <li>
      <a href={`#/${yours ? "table" : "lobby"}/${id}`}>
        <GameMark game={game} />
        <span class="what">
          <Sitters table={table} between=", " />
          <small>{titleOf(lobby, game)} · {pace(offer.live, clock)}{seats}</small>
          {offer.note && <q>{offer.note}</q>}
        </span>
        <span class={`button ${yours ? "" : "primary"}`}>{yours ? "Yours" : "Sit down"}</span>
      </a>
    </li>
  );
}

function PlayingRow({ lobby, table }: RowProps) {
  const { id, game, turn, moved, watch } = table, yours = isYours(table);
  return (
    <li>
      <a href={`#/table/${id}${yours ? "" : `/${watch}`}`}>
        <GameMark game={game} />
        <span class="what">
          <Sitters table={table} between=" against " />
          <small>{[titleOf(lobby, game), turn, ago(moved)].filter(Boolean).join(" · ")}</small>
        </span>
        <span class="button">{yours ? "Yours" : "Watch"}</span>
      </a>
    </li>
  );
}

function Players({ visitors }: { visitors?: Visitor[] }) {
  const [problem, setProblem] = useState<Problem>();
  const others = visitors?.filter(({ id }) => id !== me.value?.id);
  function find(event: SubmitEvent) {
    call<PlayerRecord>(`players?${new URLSearchParams(fieldsOf(event))}`)
      .then(({ id }) => location.hash = `#/player/${id}`, setProblem);
  }
  return (
    <section class="players" aria-label="Players">
      <h2>Challenge a player</h2>
      <form class="copy" onSubmit={find}>
        <input
          name="name"
          aria-label="A player's name"
          placeholder="Their name"
          maxLength={40}
          autocomplete="off"
          required
        />
        <button type="submit">Find</button>
      </form>
      <Alert problem={problem} />
      <h2>About lately</h2>
      {others?.length === 0 && <p class="empty">Nobody else has been to the lobby lately.</p>}
      <ul class="rows">
        {others?.map(({ id, name, seen, here }) => (
          <li key={id}>
            <a href={`#/player/${id}`}>
              <span class="what">{name}</span>
              <small class={here ? "here" : ""}>{here ? "here now" : ago(seen)}</small>
            </a>
          </li>
        ))}
      </ul>
      {Object.keys(muted.value).length > 0 && (
        <details>
          <summary>Muted by you</summary>
          {Object.entries(muted.value).map(([id, name]) => (
            <p key={id}>
              <a href={`#/player/${id}`}>{name}</a>
            </p>
          ))}
        </details>
      )}
    </section>
  );
}
