/** An item's name, whether it is saved, and what can be done with it. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { lobby, type Problem } from "../api.ts";
import { Copy, Reach } from "../shell/links.tsx";
import { Alert, Dialog, useLoaded } from "../ui/parts.tsx";
import { capital, sentence } from "../words.ts";
import type { Draft } from "./draft.ts";
import { changeItem, download, pageOf, randomId, wordFor } from "./items.ts";
import type { Item } from "./types.gen.ts";
import "./library.css";

type Props = {
  draft: Draft;
  onCopied: (copy: Item) => void;
  onDeleted: () => void;
  children?: ComponentChildren;
};

function savedOrNot(draft: Draft) {
  if (draft.problem.value && !draft.isSaved) return "Not saved yet";
  if (!draft.isSaved) return "Saving…";
  return draft.saved.value ? "Saved" : "";
}

export function ItemName({ draft }: { draft: Draft }) {
  const { game, kind, name } = draft.work.value, word = wordFor(game, kind);
  useEffect(() => {
    const refresh = () => draft.refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [draft]);
  return (
    <>
      <input
        aria-label={`${capital(word)} name`}
        placeholder={`Name your ${word}`}
        autocomplete="off"
        maxLength={60}
        value={name}
        onInput={(event) => draft.change({ name: event.currentTarget.value })}
        onFocus={() => draft.isBeingNamed = true}
        onBlur={() => {
          draft.isBeingNamed = false;
          const tidied = draft.saved.value?.name;
          if (tidied && draft.isSaved) draft.work.value = { ...draft.work.value, name: tidied };
        }}
      />
      <small class="saved" aria-live="polite">{savedOrNot(draft)}</small>
    </>
  );
}

export function SavingNotices({ draft }: { draft: Draft }) {
  const { game, kind } = draft.work.value, problem = !draft.isSaved && draft.problem.value;
  return (
    <>
      {problem && (
        <p class="alert" role="alert">{sentence(problem.message)} Your changes are kept in this browser.</p>
      )}
      {draft.copiedFrom.value && (
        <p class="notice" role="status">
          This {wordFor(game, kind)}{" "}
          was also changed in another tab or on another device, so your changes here went to a copy.{" "}
          <a href={pageOf(draft.copiedFrom.value)}>See the other one</a>
        </p>
      )}
    </>
  );
}

export function ItemBar({ draft, onCopied, onDeleted, children }: Props) {
  const { game, kind, name } = draft.work.value, word = wordFor(game, kind);
  const [asking, ask] = useState<"share" | "delete" | null>(null);
  const [problem, setProblem] = useState<Problem>();
  function act(action: (item: Item) => unknown) {
    setProblem(undefined);
    draft.stored().then(action).catch(setProblem);
  }
  return (
    <div class="item-bar">
      <div class="row">
        <ItemName draft={draft} />
        <span class="row">
          {children}
          <button
            type="button"
            onClick={() => act(({ id }) => changeItem(`items/${id}/copy`, { id: randomId() }).then(onCopied))}
          >
            Make a copy
          </button>
          <button type="button" onClick={() => act(() => ask("share"))}>Share…</button>
          <button type="button" onClick={() => act(({ id }) => download(`items/${id}`))}>Download</button>
          <button type="button" disabled={!draft.id.value} onClick={() => ask("delete")}>Delete…</button>
        </span>
      </div>
      <SavingNotices draft={draft} />
      {problem !== draft.problem.value && <Alert problem={problem} />}
      {asking === "share" && (
        <Share
          isList={draft.work.value.kind === "list"}
          id={draft.id.value}
          word={word}
          close={() => ask(null)}
        />
      )}
      {asking === "delete" && (
        <Dialog title={`Delete this ${word}?`} onClose={() => ask(null)}>
          <p>“{name}” will be gone from all your devices. Tables that already use it keep it.</p>
          <div class="row">
            <button
              type="button"
              class="primary"
              onClick={() => draft.delete().then(onDeleted, setProblem).finally(() => ask(null))}
            >
              Delete it
            </button>
            <button type="button" onClick={() => ask(null)}>Keep it</button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

type ShareProps = { id: string; word: string; isList: boolean; close: () => void };

function Share({ id, word, isList, close }: ShareProps) {
  const share = (wanted: boolean) => changeItem(`items/${id}/sharing`, { wanted });
  const [both, problem] = useLoaded(() => Promise.all([lobby, share(true)]), []);
  const [refusal, setRefusal] = useState<Problem>();
  return (
    <Dialog title={`Share this ${word}`} onClose={close}>
      <Alert problem={problem ?? refusal} />
      {both && (
        <>
          <Copy label="Link" text={`${both[0].url}#/library/shared/${both[1].share}`} />
          <p class="muted small">
            Whoever has the link can read this {word}, later changes too, and take a copy{isList &&
              ", with any card list, figure or map of yours that it uses"}. They cannot change yours.
          </p>
          <Reach lobby={both[0]} />
          <button type="button" onClick={() => share(false).then(close, setRefusal)}>Stop sharing</button>
        </>
      )}
    </Dialog>
  );
}
