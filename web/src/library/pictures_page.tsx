/** Adding and removing a player's pictures for one game. */
import { useState } from "preact/hooks";
import { call, type Problem } from "../api.ts";
import type { GameCard } from "../api.gen.ts";
import { ensurePlayer } from "../player.ts";
import { Alert, Dialog, FilePicker, Header, useLoaded } from "../ui/parts.tsx";
import { sentence } from "../words.ts";
import { loadLibrary } from "./items.ts";
import { addressOf, type Codes } from "./pictures.tsx";
import type { PicturesAdded } from "./types.gen.ts";

const PAGE = 60, UPLOAD_MB = 50;
/** A folder is sent in parts of about this many files or bytes. */
const PART_FILES = 100, PART_BYTES = 8e6;

const counted = (count: number, thing: string) =>
  `${count.toLocaleString()} ${thing}${count === 1 ? "" : "s"}`;

function* inParts(files: File[]) {
  let part: File[] = [], bytes = 0;
  for (const file of files) {
    if (part.length === PART_FILES || (part.length && bytes + file.size > PART_BYTES)) {
      yield part;
      [part, bytes] = [[], 0];
    }
    part.push(file);
    bytes += file.size;
  }
  if (part.length) yield part;
}

export function PicturesPage({ card }: { card: GameCard }) {
  const path = `library/pictures/${card.name}`;
  const [changes, setChanges] = useState(0),
    [shown, setShown] = useState(PAGE),
    [words, setWords] = useState("");
  const [codes = {}, failure] = useLoaded(() => call<Codes>(path), [changes]);
  const [added, setAdded] = useState<PicturesAdded>(), [progress, setProgress] = useState("");
  const [problem, setProblem] = useState<Problem>(), [isClearing, setClearing] = useState(false);
  function change(work: Promise<unknown>) {
    setProblem(undefined);
    work.catch(setProblem).finally(() => {
      setProgress("");
      setChanges((count) => count + 1);
      loadLibrary().catch(() => {});
    });
  }
  async function add(files: File[]) {
    let report: PicturesAdded = { names: [], unused: [] }, sent = 0;
    setAdded(undefined);
    await ensurePlayer();
    for (const part of inParts(files)) {
      setProgress(files.length > 1 ? `Sent ${sent} of ${files.length} files…` : `Reading ${part[0].name}…`);
      const form = new FormData(),
        cause = `it is larger than ${UPLOAD_MB} MB; if it is a zip, choose its folder`;
      for (const file of part) form.append("files", file, file.name);
      const { names, unused } = part[0].size > UPLOAD_MB * 1e6
        ? { names: [], unused: [{ file: part[0].name, cause }] }
        : await call<PicturesAdded>(path, undefined, form);
      setAdded(
        report = { names: [...new Set([...report.names, ...names])], unused: [...report.unused, ...unused] },
      );
      sent += part.length;
    }
  }
  const remove = (name: string | null) => change(call(`${path}/deletion`, undefined, { name }));
  const all = Object.entries(codes);
  const found = all.filter(([name]) => name.toLowerCase().includes(words.trim().toLowerCase()));
  return (
    <>
      <Header>
        <h1>
          <a href="#/library">Your library</a> › {card.title} › Pictures
        </h1>
      </Header>
      <main class="page form pictures">
        <p class="muted">
          Name each file after what it shows. Others at a table see a picture only once they may see that card
          or figure.
        </p>
        <div class="row">
          <FilePicker
            label="Add pictures, or a zip…"
            accept="image/*,.zip"
            multiple
            primary
            onPick={(files) => change(add(files))}
          />
          <FilePicker label="Add a folder…" folder onPick={(files) => change(add(files))} />
          {all.length > 0 && <button type="button" onClick={() => setClearing(true)}>Remove all…</button>}
          <span role="status">
            {progress || (added && `${counted(added.names.length, "picture")} added.`)}
          </span>
          <Alert problem={problem ?? failure} />
        </div>
        {added && added.unused.length > 0 && (
          <details class="notice" open>
            <summary>{counted(added.unused.length, "file")} not used</summary>
            <pre
              tabIndex={0}
            >{added.unused.map(({ file, cause }) => `${file}: ${sentence(cause)}`).join("\n")}</pre>
          </details>
        )}
        {all.length > PAGE && (
          <input
            type="search"
            aria-label="Find a picture"
            placeholder={`Find one of ${counted(all.length, "picture")}`}
            onInput={(event) => setWords(event.currentTarget.value)}
          />
        )}
        <ul>
          {found.slice(0, shown).map(([name, code]) => (
            <li key={code}>
              <img src={addressOf(code)} alt="" loading="lazy" />
              <small>{name}</small>
              <button type="button" aria-label={`Remove the picture of ${name}`} onClick={() => remove(name)}>
                ✕
              </button>
            </li>
          ))}
        </ul>
        {found.length > shown && (
          <button
            type="button"
            data-repeats
            onClick={() => setShown(shown + 2 * PAGE)}
          >
            Show more
          </button>
        )}
      </main>
      {isClearing && (
        <Dialog
          title={`Remove ${counted(all.length, "picture")}?`}
          onClose={() => setClearing(false)}
        >
          <div class="row">
            <button type="button" class="primary" onClick={() => (remove(null), setClearing(false))}>
              Remove them
            </button>
            <button type="button" onClick={() => setClearing(false)}>Keep them</button>
          </div>
        </Dialog>
      )}
    </>
  );
}
