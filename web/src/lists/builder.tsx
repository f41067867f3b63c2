/** The one builder of decks, squads and forces. It draws a game's catalogue, and the host holds the rules. */
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { call } from "../api.ts";
import type { CatalogueItem, CheckedList, Entry, Offered, Report } from "../api.gen.ts";
import { Alert, useLoaded } from "../ui/parts.tsx";
import { type Building, type ListArt, listArtOf } from "./building.ts";
import { Pool } from "./catalogue.ts";
import { Draft } from "./draft.ts";
import { ItemDialog } from "./item.tsx";
import { ListPane } from "./list_pane.tsx";
import { type Chosen, Options } from "./options.tsx";
import { PoolPane } from "./pool_pane.tsx";
import { inOrder, keyOf, withTaps } from "./rows.ts";
import { Tabs } from "./tabs.tsx";
import { Curve, Meters, Verdict } from "./totals.tsx";
import "./builder.css";

/** What a list is checked against: a table's pack and options, or with no table the host's. */
export type ListContext = {
  table?: { id: string; token: string; seat: string };
  /** The ids of the library items in use. */
  items?: string[];
  /** Away from a table, the game's options that the list is for, as text. */
  options?: Chosen;
};

export type ListBuilderProps = {
  game: string;
  text: string;
  onText: (text: string) => void;
  context: ListContext;
  /** Is given the check of `text`, or nothing while the host has yet to answer a tap or a keystroke. */
  onReport?: (report: Report | undefined) => void;
  /** With this, the builder shows the options that bear on a list, for the player to set. */
  onOptions?: (options: Chosen) => void;
  /** The address of the player's own picture of something, if they have one. */
  pictureOf?: (name: string) => string | undefined;
};

type Tab = "pool" | "list" | "text";
/** Below this many pixels the list has a tab of its own, instead of standing beside the others. */
const NARROW = 720;

export function ListBuilder(props: ListBuilderProps) {
  return <Builder key={`${props.game} ${props.context.table?.id} ${props.context.table?.seat}`} {...props} />;
}

function Builder(props: ListBuilderProps) {
  const { game, text, onText, onReport, onOptions, pictureOf } = props;
  const { table, items = [], options = {} } = props.context;
  const against = { seat: table?.seat, options, items }, content = JSON.stringify(against);
  const ask = <T,>(path: string, body = {}) =>
    call<T>(`${table ? `tables/${table.id}` : `games/${game}`}/${path}`, table?.token, {
      ...against,
      ...body,
    });

  const draft = useMemo(() => new Draft(), []);
  draft.onText = onText;
  const [emptied, setEmptied] = useState(new Map<string, Entry>());
  const [latest, setLatest] = useState<{ key: string }>();
  const tidy = () => emptied.size && setEmptied(new Map());
  const [attempts, setAttempts] = useState(0);
  const checking = useRef<Promise<unknown>>(Promise.resolve());
  useLayoutEffect(() => draft.use((body) => checking.current = ask<CheckedList>("list", body)), [content]);
  useLayoutEffect(() => {
    if (text === draft.text) return;
    draft.open(text);
    tidy();
  }, [text]);
  useEffect(() => () => draft.close(), []);
  const checked = draft.checked.value, report = checked?.report, isSettled = draft.isSettled.value;
  const current = isSettled && checked?.text === text ? report : undefined;
  useLayoutEffect(() => onReport?.(current), [current]);

  // After the first check, so that the host reads a large pack once for both.
  const [offered, failure] = useLoaded(
    () => Promise.allSettled([checking.current]).then(() => ask<Offered>("catalogue")),
    [content, attempts],
  );
  const [art = {}] = useLoaded<ListArt>(() => listArtOf(game), []);
  const pool = useMemo(() => offered?.catalogue ? new Pool(offered.catalogue) : undefined, [offered]);

  const root = useRef<HTMLDivElement>(null), [isNarrow, setNarrow] = useState(innerWidth < NARROW);
  useLayoutEffect(() => {
    root.current!.style.setProperty("--above", `${root.current!.getBoundingClientRect().top + scrollY}px`);
    const observer = new ResizeObserver(() => setNarrow(root.current!.clientWidth < NARROW));
    observer.observe(root.current!);
    return () => observer.disconnect();
  }, []);
  const [studied, study] = useState<CatalogueItem>(),
    [wanted, setTab] = useState<Tab>(text.trim() ? "list" : "pool");
  const parts = offered?.parts ?? [], rows = withTaps(report?.entries ?? [], draft.taps.value);
  const building: Building = {
    game,
    pool,
    art,
    pictureOf: pictureOf ?? (() => undefined),
    parts,
    openParts: parts.filter(({ key }) => !report?.parts.length || report.parts.includes(key)),
    rows,
    tap: (...taps) => draft.tap(...taps),
    add(item, name, part, by) {
      const { costs } = item.variants.find((variant) => variant.name === name) ?? item;
      draft.tap({ name, part, by, group: item.group, cost: costs[part] });
      setLatest({ key: keyOf({ name, part }) });
      tidy();
    },
    study,
  };
  const listed = inOrder(rows, emptied), total = listed.reduce((sum, { count }) => sum + count, 0);
  const tabs: [Tab, string][] = [["text", "Text"]];
  if (isNarrow) tabs.unshift(["list", `${parts[0]?.title ?? "List"} (${total})`]);
  if (offered?.catalogue !== null) tabs.unshift(["pool", pool?.catalogue.things ?? "Catalogue"]);
  const tab = tabs.some(([key]) => key === wanted) ? wanted : tabs[0][0], id = useId();
  const panel = (key: Tab) => ({
    id: `${id}-${key}`,
    class: `lb-pane lb-${key}-pane`,
    ...tabs.some(([other]) => other === key) &&
      { role: "tabpanel" as const, "aria-labelledby": `${id}-${key}-tab` },
    hidden: key !== tab && (isNarrow || key !== "list"),
  });
  function open(next: Tab) {
    setTab(next);
    tidy();
  }
  return (
    <div class={`list-builder ${isNarrow ? "narrow" : ""}`} ref={root} data-settled={isSettled}>
      <Meters meters={report?.meters ?? []} />
      <Verdict game={game} report={report} problem={draft.problem.value} />
      <Tabs id={id} tabs={tabs} tab={tab} open={open} />
      <div {...panel("pool")}>
        {pool
          ? <PoolPane building={building} pool={pool} ask={(names) => ask("statuses", { names })} />
          : !failure && <p class="lb-empty pending">Fetching the catalogue…</p>}
        {failure && (
          <div class="lb-empty">
            <Alert problem={failure} />
            {onOptions && failure.status === 400 && Object.keys(options).length > 0
              ? <button type="button" onClick={() => onOptions({})}>Use the usual options</button>
              : <button type="button" onClick={() => setAttempts(attempts + 1)}>Try again</button>}
          </div>
        )}
      </div>
      <div {...panel("text")}>
        <textarea
          aria-label="As text, to edit or paste over"
          placeholder="A count and a name on each line. Headings and # comments are kept."
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={(event) => {
            draft.type(event.currentTarget.value);
            tidy();
          }}
        />
      </div>
      <div {...panel("list")}>
        {onOptions && pool && (
          <Options
            game={game}
            offered={offered!}
            options={options}
            written={report?.options ?? {}}
            choose={onOptions}
          />
        )}
        {pool && !pool.catalogue.unit && <Curve rows={listed} />}
        <ListPane
          building={building}
          rows={listed}
          checked={checked}
          latest={latest}
          onEmptied={(row) => setEmptied(new Map(emptied).set(keyOf(row), row))}
        />
      </div>
      {studied && pool && <ItemDialog building={building} item={studied} onClose={() => study(undefined)} />}
    </div>
  );
}
