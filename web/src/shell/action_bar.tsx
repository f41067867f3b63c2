/**
 * The one action bar. It is always in view, and its big button is always at the bottom right.
 *
 * A game draws no confirming button of its own. It renders one `<InBar>` anywhere in its table:
 *
 *     <InBar action={aim && { label: "Fire", act: fire }} cancel={() => setAim(null)} note={<p>72% to hit</p>}>
 *       <button type="button" onClick={fireAndEnd}>Fire and end</button>
 *     </InBar>
 *
 * While there is an `action`, the shell's own answers (Pass, End turn) are plain buttons beside it. With `cancel`
 * too, they give way to Cancel, so that a draft cannot be lost to them. On a phone the bar has room for three
 * lines of `note`, in the question's place, and for about three buttons. More buttons make it taller.
 */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Option } from "../api.gen.ts";
import { Icon } from "../ui/icon.tsx";
import { Refused } from "../ui/rules.tsx";
import { PanelsButton } from "./panels.tsx";
import "./action_bar.css";

export type InBarProps = {
  /** What completes the draft. Unless it is `disabled`, pressing it must work, even while a preview loads. */
  action?: { label: string; act: () => unknown; disabled?: boolean } | false | null;
  /** Drops the draft. Escape does the same. */
  cancel?: (() => void) | false | null;
  /** What the draft would cost and risk. */
  note?: ComponentChildren;
  /** Other ways to complete the draft. */
  children?: ComponentChildren;
};

const fromGame = signal<InBarProps>({});
/** The orders by which a player does nothing more. Such an answer keeps the last place, however many there are. */
const PASSING = /^(pass|end|done|hold)\b/;
/** Answers that are more than this many, or longer in all than this many letters, get rows of their own. */
const ANSWERS_IN_ROW = 2, LETTERS_IN_ROW = 30;

export function InBar(props: InBarProps) {
  useLayoutEffect(() => {
    fromGame.value = props;
    return () => void (fromGame.peek() === props && (fromGame.value = {}));
  });
  return null;
}

addEventListener("keydown", ({ key }) => {
  const { cancel } = fromGame.peek();
  if (key === "Escape" && cancel && !document.querySelector("dialog[open]")) cancel();
});

type BarProps = {
  game: string;
  label?: string;
  asked?: boolean;
  /** The latest line of the log, for a screen on which the log is out of sight. */
  news?: ComponentChildren;
  problem?: { message: string; rule: string | null } | null;
  dismiss?: () => void;
  children: ComponentChildren;
};

export function ActionBar({ game, label = "Prompt", asked, news, problem, dismiss, children }: BarProps) {
  return (
    <section class={`prompt ${asked ? "asked" : ""}`} aria-label={label}>
      <div class="news">
        <span>{news}</span>
        <PanelsButton />
      </div>
      {problem && (
        <div class="refusal">
          <Refused game={game} problem={problem} />
          {dismiss && (
            <button type="button" class="icon" aria-label="Dismiss" onClick={dismiss}>
              <Icon name="close" />
            </button>
          )}
        </div>
      )}
      <div class="says" aria-live="polite">{children}</div>
    </section>
  );
}

/** What is asked, and the game's note on the draft. */
export function Question({ title, children }: { title: string; children?: ComponentChildren }) {
  const { note } = fromGame.value;
  return (
    <div class="question">
      <div>
        <h2>{title}</h2> {children}
      </div>
      {note ? <div class="note" tabIndex={0}>{note}</div> : null}
    </div>
  );
}

type AnswersProps = { options: Option[]; play: (order: string) => unknown; children?: ComponentChildren };

/** The bar's buttons: `children` such as Undo, the options that have a label, and whatever the game drafts. */
export function Answers({ options, play, children }: AnswersProps) {
  const { action, cancel, children: others } = fromGame.value;
  const labelled = action && cancel
    ? []
    : options.filter(({ label }) => label && label !== (action || {}).label);
  const passing = labelled.findLast(({ order }) => PASSING.test(order));
  const rest = labelled.filter((option) => option !== passing);
  const crowded = labelled.length > (action ? 1 : ANSWERS_IN_ROW) ||
    (labelled.length > 1 && labelled.map(({ label }) => label).join("").length > LETTERS_IN_ROW);
  const obvious = options.length === 1 || (labelled.length === 1 && !passing);
  const answer = ({ order, label }: Option) => (
    <button
      type="button"
      key={order}
      class={action ? "" : obvious ? "primary" : "answer"}
      data-order={order}
      onClick={() => play(order)}
    >
      {label}
    </button>
  );
  return (
    <>
      {crowded && <div class="row many">{rest.map(answer)}</div>}
      <div class="row buttons">
        {cancel && <button type="button" class="minor" onClick={cancel}>Cancel</button>}
        {!(action && cancel) && children}
        {!crowded && rest.map(answer)}
        {others}
        {passing && answer(passing)}
        {action && (
          <button
            type="button"
            class="primary"
            disabled={action.disabled}
            onClick={() => action.act()}
          >
            {action.label}
          </button>
        )}
      </div>
    </>
  );
}
