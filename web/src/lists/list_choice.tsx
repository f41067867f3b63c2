/** Choosing a deck, squad or force before the game: a ready one, one from the library, or a new one. */
import { useEffect, useState } from "preact/hooks";
import { call, type Problem, readFile } from "../api.ts";
import type { CheckedList, GameCard, Lists, Report, TableReport } from "../api.gen.ts";
import { Draft } from "../library/draft.ts";
import { ItemName, SavingNotices } from "../library/item_bar.tsx";
import { addFile, collectionOf, itemsOf, library, NEXT_LIST, pageOf, stem } from "../library/items.ts";
import { openLibrary } from "../library/moving_in.ts";
import { useOwnPictures } from "../library/pictures.tsx";
import type { Item } from "../library/types.gen.ts";
import { InBar } from "../shell/action_bar.tsx";
import type { Connection } from "../shell/connection.ts";
import { isShared } from "../shell/curtain.tsx";
import { Alert, FilePicker, onDemand } from "../ui/parts.tsx";
import { capital, names } from "../words.ts";
import { Unused } from "./unused.tsx";
import "./list_choice.css";

type Props = { link: Connection; report: TableReport; card: GameCard };
type Ready = { name: string; text: string };
/** `opened` is its text when it was chosen. */
type Choice = { draft: Draft; opened: string; ready?: string };

const ListBuilder = onDemand(async () => ({ default: (await import("./builder.tsx")).ListBuilder }));
/** What each seat of a shared screen was writing, so that lowering the curtain loses nothing. */
const behindCurtain = new Map<string, Choice>();

export function ListChoice(props: Props) {
  const { report, card } = props;
  if (report.decision) return <ListForm key={report.seat} {...props} />;
  return (
    <div class="page narrow">
      <h2>Before the game</h2>
      {Object.entries((report.view as Lists).handed_in).map(([seat, text]) => (
        <p key={seat}>
          {capital(seat)} {text === null ? "is choosing" : "has handed in"} a {card.list_name}.
        </p>
      ))}
    </div>
  );
}

/** Lists and cards are secrets, so at a table whose players share the screen none is offered or kept. */
function useChoice({ link, report, card }: Props, ready: Ready[], fail: (problem: Problem) => void) {
  const game = card.name, isAlone = !isShared(report), key = `tablejudge.list.${link.id}.${report.seat}`;
  const fresh = (name: string, text: string): Choice => ({
    draft: new Draft({ game, kind: "list", name, text }, isAlone),
    opened: text,
  });
  const taken = (list?: Ready): Choice =>
    list ? { ...fresh(`My ${list.name}`, list.text), ready: list.name } : fresh("", "");
  const stored = (id: string) => Draft.open(id).then((draft) => ({ draft, opened: draft.work.peek().text }));
  const [choice, choose] = useState(() => isAlone ? undefined : behindCurtain.get(key) ?? taken(ready[0]));
  const [wanted] = useState({ latest: 0 });
  /** Of two quick choices the second stands, whichever arrives first. */
  function open(next: Choice | Promise<Choice>) {
    const number = ++wanted.latest;
    return Promise.resolve(next).then((opened) => void (number === wanted.latest && choose(opened)), fail);
  }
  async function resumed() {
    await openLibrary();
    const last = sessionStorage.getItem(key) ?? sessionStorage.getItem(NEXT_LIST),
      own = itemsOf(game, "list"),
      list = ready.find(({ name }) => name === last);
    sessionStorage.removeItem(NEXT_LIST);
    const id = !list && (own.find(({ id }) => id === last) ?? own[0])?.id;
    return id ? await stored(id) : taken(list ?? ready[0]);
  }
  useEffect(() => void (isAlone && open(resumed().catch((problem) => (fail(problem), taken(ready[0]))))), []);
  const id = choice?.draft.id.value;
  useEffect(() => {
    if (choice && !isAlone) behindCurtain.set(key, choice);
    else if (choice) sessionStorage.setItem(key, id || (choice.ready ?? ""));
  }, [choice, id]);
  return {
    choice,
    isAlone,
    take: (list?: Ready) => open(taken(list)),
    openStored: (item: Item) => item.id === id || open(stored(item.id)),
    add(name: string, text: string) {
      const added = fresh(name, text);
      added.draft.change({});
      open(added);
    },
  };
}

function ListForm(props: Props) {
  const { link, report, card } = props, game = card.name, seat = report.seat!, word = card.list_name;
  const ready = report.decision!.options.map((option) => option.data as Ready);
  const [problem, setProblem] = useState<Problem>();
  const { choice, isAlone, take, openStored, add } = useChoice(props, ready, setProblem);
  const [checked, setChecked] = useState<Report>();
  const [imported, setImported] = useState<Item | string>();
  const pictureOf = useOwnPictures(game, isAlone);
  if (!choice) return null;

  const { draft, opened } = choice, { name, text } = draft.work.value;
  const collection = isAlone ? collectionOf(game) : [];
  const items = collection.filter(({ kind }) => kind === "cards").map(({ id }) => id);
  const absent = collection.filter((item) =>
    item.kind === "made" && checked?.entries.some((entry) => !entry.known && entry.name === item.name)
  );
  const attempt = (work: Promise<unknown>) => (setProblem(undefined), work.catch(setProblem));
  async function handIn() {
    draft.save();
    const path = `tables/${link.id}/list`;
    const { written } = items.length
      ? await call<CheckedList>(path, link.token, { seat, text, items })
      : { written: text };
    await link.play(`${word} ${written}`);
  }
  function importCards([file]: File[]) {
    setImported(file.name);
    attempt(
      addFile(game, "cards", file).then(
        setImported,
        (problem) => (setImported(undefined), Promise.reject(problem)),
      ),
    );
  }
  return (
    <div class="page list-choice">
      <h2>
        Your {word} <small>Take one as it is, change it below, or bring your own.</small>
      </h2>
      <div class="list-choices" role="group" aria-label={`Choose a ${word}`}>
        {isAlone &&
          itemsOf(game, "list").map((item) => (
            <button
              type="button"
              class="own"
              key={item.id}
              aria-pressed={item.id === draft.id.value}
              onClick={() => openStored(item)}
            >
              {item.name}
            </button>
          ))}
        {ready.map((list) => (
          <button
            type="button"
            key={list.name}
            aria-pressed={!draft.id.value && list.name === choice.ready && list.text === text}
            onClick={() => take(list)}
          >
            {list.name}
          </button>
        ))}
      </div>
      <InBar
        action={{
          label: `Hand in this ${word}`,
          act: () => attempt(handIn()),
          disabled: !checked || checked.problems.length > 0,
        }}
        note={problem
          ? <Alert problem={problem} />
          : checked?.problems[0] && <p>Not legal yet: {checked.problems[0].message}.</p>}
      />
      <div class="list-actions">
        {isAlone && <ItemName draft={draft} />}
      </div>
      <ListBuilder
        game={game}
        text={text}
        onText={(text) => draft.change({ text })}
        context={{ table: { id: link.id, token: link.token, seat }, items }}
        onReport={setChecked}
        pictureOf={pictureOf}
      />
      <div class="row">
        <button type="button" onClick={() => take()}>New {word}</button>
        <FilePicker
          label="Open a file…"
          onPick={([file]) => attempt(readFile(file).then((text) => add(stem(file), text)))}
        />
        {isAlone && <button type="button" onClick={() => add(name, text)}>Make a copy</button>}
        <button type="button" disabled={text === opened} onClick={() => draft.change({ text: opened })}>
          Undo my changes
        </button>
        {isAlone && library.value?.kinds[game].cards && (
          <FilePicker label="Import my card list…" onPick={importCards} />
        )}
        {isAlone && <a href="#/library">Your library</a>}
      </div>
      <SavingNotices draft={draft} />
      {absent.length > 0 && (
        <p class="notice">
          This table was opened without{" "}
          {names(absent.map(({ name }) => name))}. To play what is in your library, open a new table and tick
          it under “From your library”.
        </p>
      )}
      {typeof imported === "string" ? <p role="status">Reading {imported}…</p> : imported && (
        <>
          <p class="notice" role="status">
            {imported.reading.summary} They are kept in your library as{" "}
            <a href={pageOf(imported.id)}>{imported.name}</a>.
          </p>
          <Unused notes={imported.reading.warnings.map(({ message }) => message)} />
        </>
      )}
      {!isAlone && (
        <p class="muted small">
          This screen is shared, so nothing is saved and your library stays closed. Open a file to bring a
          {" "}
          {word}.
        </p>
      )}
    </div>
  );
}
