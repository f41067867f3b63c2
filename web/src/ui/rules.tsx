/** Any rule is one click away from wherever it is cited. */
import { signal } from "@preact/signals";
import { call } from "../api.ts";
import type { LogEntry, RuleEntry } from "../api.gen.ts";
import { sentence } from "../words.ts";
import { Alert, Dialog, Origin, useLoaded } from "./parts.tsx";

const opened = signal<{ game: string; id: string } | null>(null);
const books: Record<string, Promise<RuleEntry[]>> = {};

export const rulesOf = (game: string) => books[game] ??= call(`games/${game}/rules`);

export const openRule = (game: string, id: string) => opened.value = { game, id };

export function RuleLink({ game, id }: { game: string; id: string }) {
  return <button type="button" class="rule" onClick={() => openRule(game, id)}>{id}</button>;
}

export function Refused(
  { game, problem }: { game: string; problem?: { message: string; rule: string | null } | null },
) {
  return problem
    ? (
      <p class="alert" role="alert">
        {sentence(problem.message)} {problem.rule && <RuleLink game={game} id={problem.rule} />}
      </p>
    )
    : null;
}

/** A line of the log, with a link to its rule. */
export function Cited({ game, entry: { text, rule } }: { game: string; entry: LogEntry }) {
  return <>{text} {rule && <RuleLink game={game} id={rule} />}</>;
}

export function RuleDialog() {
  const wanted = opened.value, close = () => opened.value = null;
  const [book, problem] = useLoaded(() => wanted ? rulesOf(wanted.game) : undefined, [wanted?.game]);
  if (!wanted) return null;
  const rule = book?.find(({ id }) => id === wanted.id);
  return (
    <Dialog title={wanted.id} onClose={close}>
      <Alert problem={problem} />
      {rule && (
        <>
          <h3>
            {rule.title} <Origin of={rule.origin!} />
          </h3>
          <p>{rule.text}</p>
        </>
      )}
      <a href={`#/rules/${wanted.game}/${wanted.id}`} target="_blank">In the rulebook, with its examples</a>
    </Dialog>
  );
}
