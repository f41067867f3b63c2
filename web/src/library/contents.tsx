/** What a stored card list or pack holds. */
import { useMemo, useState } from "preact/hooks";
import { type Problem, readFile } from "../api.ts";
import { Unused } from "../lists/unused.tsx";
import { Alert, FilePicker } from "../ui/parts.tsx";
import { capital, sentence } from "../words.ts";
import type { Draft } from "./draft.ts";
import { changeItem } from "./items.ts";
import type { ImportedEntry, Reading } from "./types.gen.ts";

const PAGE = 100, CAUSES = 20, LONGEST_EDITED = 100_000;
const fold = (text: string) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** A file that cannot be read leaves the item as it was. */
function Replace({ draft, label }: { draft: Draft; label: string }) {
  const [status, setStatus] = useState("");
  const [problem, setProblem] = useState<Problem>();
  async function replace(file: File) {
    const { id, game, kind, name, revision } = await draft.stored();
    await changeItem(`items/${id}`, { game, kind, name, text: await readFile(file), after: [revision] });
    await draft.refresh();
  }
  return (
    <div class="row">
      <FilePicker
        label={label}
        onPick={([file]) => {
          setProblem(undefined);
          setStatus(`Reading ${file.name}…`);
          replace(file).then(() => setStatus(`Replaced with ${file.name}.`), (problem) => {
            setStatus("Nothing was changed.");
            setProblem(problem);
          });
        }}
      />
      <span class="muted" role="status">{status}</span>
      <Alert problem={problem} />
    </div>
  );
}

export function CardList({ draft }: { draft: Draft }) {
  const reading = draft.saved.value?.reading;
  return (
    <div class="form">
      <p class="muted">
        These cards are offered whenever you build a deck. Decks hold only their names, so a corrected file
        updates every deck that uses them.
      </p>
      <Replace draft={draft} label="Replace with a corrected file…" />
      {reading && <Cards reading={reading} />}
    </div>
  );
}

/** Faults in the file come first, since its owner can mend them; then each other cause, the commonest first. */
function groupsOf(entries: ImportedEntry[]): [string, ImportedEntry[]][] {
  const noted = entries.filter(({ note }) => note);
  const causes = Map.groupBy(noted.filter(({ faults }) => !faults.length), ({ note }) => sentence(note));
  const groups: [string, ImportedEntry[]][] = [
    ["All cards", entries],
    ["Automatic", entries.filter(({ note }) => !note)],
    ["Not automatic", noted],
    ["With a fault in the file", noted.filter(({ faults }) => faults.length)],
    ...[...causes].sort(([, a], [, b]) => b.length - a.length).slice(0, CAUSES),
  ];
  return groups.filter(([, cards]) => cards.length);
}

function inWords(details: string) {
  const [stats, ...text] = details.replace(/ \| (no text|manual)$/, "").split(" | text ");
  return [capital(stats.replace(/ \| name .*/, "").replaceAll(/ \| (team )?/g, " · ")), text.join("\n")];
}

export function Cards({ reading }: { reading: Reading }) {
  const [words, setWords] = useState(""), [chosen, choose] = useState("");
  const [shown, setShown] = useState(PAGE);
  const groups = useMemo(() => groupsOf(reading.preview as ImportedEntry[]), [reading]);
  const [group, entries] = groups.find(([label]) => label === chosen) ?? groups[0];
  const wanted = fold(words), notes = reading.warnings.map(({ message }) => message);
  const found = entries.filter(({ name }) => !wanted || fold(name).includes(wanted));
  return (
    <section class="stored-cards" aria-label="Stored cards">
      <h2>{reading.summary}</h2>
      {groups.some(([label]) => label === "Not automatic") && (
        <p class="muted">The others can be played too: you carry out their text by hand.</p>
      )}
      <Unused notes={notes} />
      <input
        type="search"
        aria-label="Find a stored card"
        placeholder="Find a card by name"
        onInput={(event) => setWords(event.currentTarget.value)}
      />
      <select aria-label="Which cards" value={group} onChange={(event) => choose(event.currentTarget.value)}>
        {groups.map(([label, { length }]) => (
          <option key={label} value={label}>{label.replace(/\.$/, "")} ({length.toLocaleString()})</option>
        ))}
      </select>
      <ul>
        {found.slice(0, shown).map(({ name, note, details }) => {
          const [stats, text] = inWords(details);
          return (
            <li key={name}>
              <b>{name}</b> <small>{stats}</small>
              {text && <p class="small text">{text.replaceAll(">>>", "→")}</p>}
              {note && <p class="small note">{sentence(note)}</p>}
            </li>
          );
        })}
      </ul>
      {found.length === 0 && <p class="muted">No card here has that name.</p>}
      {found.length > shown && (
        <button type="button" data-repeats onClick={() => setShown(shown + 5 * PAGE)}>
          Show more of the {found.length.toLocaleString()}
        </button>
      )}
    </section>
  );
}

export function PackText({ draft }: { draft: Draft }) {
  const { text } = draft.work.value, reading = draft.saved.value?.reading;
  return (
    <div class="form">
      <p class="muted">Tick it under “From your library” at a new table.</p>
      <Replace draft={draft} label="Replace with another file…" />
      {text.length <= LONGEST_EDITED && (
        <textarea
          aria-label="The pack's text"
          rows={14}
          spellcheck={false}
          value={text}
          onInput={(event) => draft.change({ text: event.currentTarget.value })}
        />
      )}
      {reading && <Changes reading={reading} />}
    </div>
  );
}

export function Changes({ reading }: { reading: Reading }) {
  const lines = (reading.preview ?? []) as string[];
  return (
    <section aria-label="What it changes">
      {reading.problems.map(({ message }) => <p class="alert" role="alert" key={message}>{message}</p>)}
      {reading.summary && <h2>{reading.summary}</h2>}
      {lines.length > 0 && <pre tabIndex={0}>{lines.join("\n")}</pre>}
    </section>
  );
}
