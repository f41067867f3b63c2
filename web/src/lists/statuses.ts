/** What the host is slow to work out, such as whether a card is automatic. It is asked for as it is needed. */
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Problem } from "../api.ts";
import type { CatalogueItem } from "../api.gen.ts";
import type { Pool } from "./catalogue.ts";

const AT_A_TIME = 200;

export type AskStatuses = (names: string[]) => Promise<string[]>;

/**
 * Those of `items` with a `chosen` status, as far as the first whose status is yet to come. So later answers
 * only add to the end. With none chosen it is all of them, and only the first `shown` are asked about.
 */
export function useStatuses(
  pool: Pool,
  ask: AskStatuses,
  items: CatalogueItem[],
  shown: number,
  chosen: string[],
) {
  const known = useMemo(() => new Map<string, string>(), [pool]);
  const [isAsking, setAsking] = useState(false), [problem, setProblem] = useState<Problem>();
  const [found, missing] = useMemo(() => {
    const needed = chosen.length ? items : items.slice(0, pool.catalogue.statuses.length && shown);
    const missing = needed.filter(({ name }) => !known.has(name));
    if (!chosen.length) return [items, missing];
    const answered = missing.length ? items.slice(0, items.indexOf(missing[0])) : items;
    return [answered.filter(({ name }) => chosen.includes(known.get(name)!)), missing];
  }, [known, known.size, items, shown, chosen]);
  useEffect(() => setProblem(undefined), [items, chosen]);
  useEffect(() => {
    if (isAsking || problem || !missing.length) return;
    const names = missing.slice(0, AT_A_TIME).map(({ name }) => name);
    setAsking(true);
    ask(names).then((answers) => names.forEach((name, at) => known.set(name, answers[at])), setProblem)
      .finally(() => setAsking(false));
  }, [missing, isAsking, problem]);
  const markOf = (name: string) =>
    known.get(name) === pool.catalogue.statuses[0] ? undefined : known.get(name);
  return { found, markOf, left: chosen.length && missing.length, problem };
}
