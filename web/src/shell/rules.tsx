/** Any rule is one click away from wherever it is cited. */
import { signal } from "@preact/signals";
import { call } from "../api.ts";
import type { RuleEntry } from "../api.gen.ts";
import { Alert, Dialog, Origin, useLoaded } from "./parts.tsx";

const opened = signal<{ game: string; id?: string } | null>(null);
const books: Record<string, Promise<RuleEntry[]>> = {};

export const openRules = (game: string, id?: string) => opened.value = { game, id };

export function RuleLink({ game, id }: { game: string; id: string }) {
  return <button type="button" class="rule" onClick={() => openRules(game, id)}>{id}</button>;
}

/** A log line, whose closing "[ID]" becomes a link. */
export function Cited({ game, line }: { game: string; line: string }) {
  const [, text, id] = line.match(/^(.*?)(?: \[([A-Z]+-[A-Z]?\d+\w?)\])?$/s)!;
  return <>{text} {id && <RuleLink game={game} id={id} />}</>;
}

export function RuleDialog() {
  const wanted = opened.value;
  const [book, problem] = useLoaded(
    () => wanted ? books[wanted.game] ??= call(`games/${wanted.game}/rules`) : undefined,
    [wanted?.game],
  );
  if (!wanted) return null;
  const shown = book?.filter((rule) => !wanted.id || rule.id === wanted.id) ?? [];
  return (
    <Dialog title={wanted.id ?? "Rules"} onClose={() => opened.value = null}>
      <Alert problem={problem} />
      {shown.map((rule, index) => (
        <article key={rule.id}>
          {!wanted.id && rule.chapter !== shown[index - 1]?.chapter && <h2>{rule.chapter}</h2>}
          <h3>
            {rule.title} {!wanted.id && <small>{rule.id}</small>} <Origin of={rule.origin} />
          </h3>
          <p>{rule.text}</p>
        </article>
      ))}
      {wanted.id && <button type="button" onClick={() => openRules(wanted.game)}>All the rules</button>}
    </Dialog>
  );
}
