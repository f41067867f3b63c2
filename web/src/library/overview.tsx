/** All that a player keeps, by game. */
import { useState } from "preact/hooks";
import { call, type Problem } from "../api.ts";
import type { GameCard, Lobby } from "../api.gen.ts";
import { GameMark } from "../ui/game_mark.tsx";
import { Alert, FilePicker, Header, useLoaded } from "../ui/parts.tsx";
import { capital, sentence } from "../words.ts";
import { unsavedDrafts } from "./draft.ts";
import { addFile, itemsOf, type Kind, library, pageOf } from "./items.ts";
import type { Item, Reading } from "./types.gen.ts";

const day = (seconds: number) => new Date(seconds * 1000).toLocaleDateString([], { dateStyle: "medium" });

export function Overview({ lobby }: { lobby: Lobby }) {
  const refused = unsavedDrafts.value.filter((draft) => draft.problem.value);
  return (
    <>
      <Header />
      <main class="page library">
        <h1>Your library</h1>
        <p class="muted">
          It is kept on this host as you type, finished or not, and offered at your tables. Nobody else sees
          it unless you share a link.
        </p>
        {refused.map((draft) => (
          <p class="alert" key={draft.writer}>
            <a href={pageOf(draft.id.value)}>{draft.work.value.name || "A draft"}</a> is not saved yet.{" "}
            {sentence(draft.problem.value!.message)}
          </p>
        ))}
        {lobby.games.map((card) => <GameSection key={card.name} card={card} />)}
      </main>
    </>
  );
}

function GameSection({ card }: { card: GameCard }) {
  const game = card.name, kinds = library.value!.kinds[game] as Record<Kind, string>;
  const [problem, setProblem] = useState<Problem>();
  const [reading, setReading] = useState("");
  const add = (kind: Kind) => async (files: File[]) => {
    const here = location.hash;
    setProblem(undefined);
    try {
      for (const file of files) {
        setReading(file.name);
        const { id } = await addFile(game, kind, file);
        if (files.length === 1 && location.hash === here) location.hash = pageOf(id);
      }
    } catch (problem) {
      setProblem(problem as Problem);
    }
    setReading("");
  };
  const order = Object.keys(kinds) as Kind[], items = order.flatMap((kind) => itemsOf(game, kind));
  const [checks = {}] = useLoaded(
    () => itemsOf(game, "list").length ? call<Record<string, Reading>>(`library/checks/${game}`) : undefined,
    [items.length],
  );
  return (
    <section aria-label={card.title}>
      <h2>
        <GameMark game={game} /> {card.title}
      </h2>
      {items.length > 0 && (
        <ul>
          {items.map((item) => (
            <Row
              key={item.id}
              item={item}
              word={kinds[item.kind]}
              reading={checks[item.id] ?? item.reading}
            />
          ))}
        </ul>
      )}
      <div class="row">
        {(["list", "made"] as const).filter((kind) => kinds[kind]).map((kind) => (
          <a class="button" key={kind} href={`#/library/new/${game}/${kind}`}>New {kinds[kind]}</a>
        ))}
        {order.filter((kind) => kind !== "made").map((kind) => (
          <FilePicker
            key={kind}
            label={kind === "list" ? `Open a ${kinds[kind]} file…` : `Add a ${kinds[kind]}…`}
            multiple
            onPick={add(kind)}
          />
        ))}
        {card.has_pictures && (
          <a class="button" href={`#/library/pictures/${game}`}>Pictures ({library.value!.pictures[game]})</a>
        )}
      </div>
      {reading && (
        <p class="muted" role="status">
          Reading {reading}… A long list takes some seconds, and you can leave.
        </p>
      )}
      <Alert problem={problem} />
    </section>
  );
}

function Row({ item, word, reading }: { item: Item; word: string; reading: Reading }) {
  const fault = reading.problems.length > 0 && (item.kind === "list" ? "Not legal yet" : "Unfinished");
  const facts = [reading.summary.replace(/\.$/, ""), fault, item.share && "Shared"];
  return (
    <li>
      <a href={pageOf(item.id)}>
        <small>{capital(word)}</small>
        <span>
          <b>{item.name}</b> <small>{facts.filter(Boolean).join(" · ")}</small>
        </span>
        <small>{day(item.updated)}</small>
      </a>
    </li>
  );
}
