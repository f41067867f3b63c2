/** All that can go in the list, to search, filter and add from. */
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Alert } from "../ui/parts.tsx";
import type { Building } from "./building.ts";
import { type Facet, type Filters, type Order, type Pool } from "./catalogue.ts";
import { partFor, Tile, toggled } from "./item.tsx";
import { keyOf } from "./rows.ts";
import { type AskStatuses, useStatuses } from "./statuses.ts";

/** How many more tiles are drawn as the player nears the last, and how many items are indexed at a go. */
const PAGE = 24, INDEXED = 1000;
/** A facet with more letters than this in its values is a menu, and not a row of buttons. */
const BUTTON_LETTERS = 40;

export function PoolPane({ building, pool, ask }: { building: Building; pool: Pool; ask: AskStatuses }) {
  const [search, setSearch] = useState(""), [filters, setFilters] = useState<Filters>({});
  const [order, setOrder] = useState<Order>("cost"), [showsFilters, showFilters] = useState(false);
  const [wanted, setPart] = useState(""),
    [shown, setShown] = useState(PAGE),
    [active, setActive] = useState(0);
  const [statuses, setStatuses] = useState<string[]>([]);
  const matches = useMemo(() => pool.find(search, filters, order), [pool, search, filters, order]);
  const { found, markOf, left, problem } = useStatuses(pool, ask, matches, shown, statuses);
  const scroller = useRef<HTMLDivElement>(null), things = pool.catalogue.things.toLowerCase();
  const first = pool.catalogue.items[0];
  const parts = building.openParts.filter(({ key }) => first && key in first.costs);
  const part = parts.some(({ key }) => key === wanted) ? wanted : "";
  const filtering = Object.values(filters).flat().length + statuses.length;

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const index = (from: number) =>
      timer = setTimeout(() => pool.prepare(from, INDEXED) && index(from + INDEXED));
    index(0);
    return () => clearTimeout(timer);
  }, [pool]);
  useLayoutEffect(() => {
    scroller.current!.scrollTop = 0;
    setShown(PAGE);
    setActive(0);
  }, [search, filters, order, statuses]);
  function drawMore() {
    const { scrollTop, clientHeight, scrollHeight } = scroller.current!;
    if (clientHeight && shown < found.length && scrollTop + 1.5 * clientHeight > scrollHeight) {
      setShown(shown + PAGE);
    }
  }
  useEffect(drawMore, [shown, found]);

  const tiles = () => [...scroller.current!.querySelectorAll<HTMLElement>(".lb-tile")];
  const focusTile = (at: number) => tiles()[at]?.querySelector("button")?.focus();
  function onSearchKey(event: KeyboardEvent) {
    const [item] = found;
    if (event.key === "Enter" && search.trim() && item && !event.isComposing) {
      const to = partFor(item, part), count = building.rows.get(keyOf({ ...item, part: to }))?.count;
      if (!event.shiftKey || count) building.add(item, item.name, to, event.shiftKey ? -1 : 1);
    } else if (event.key === "ArrowDown") focusTile(active);
    else return;
    event.preventDefault();
  }
  function onTileKey(event: KeyboardEvent) {
    const all = tiles(), across = all.filter(({ offsetTop }) => offsetTop === all[0].offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    focusTile(active + step);
  }
  function clear() {
    setFilters({});
    setStatuses([]);
    setSearch("");
  }
  return (
    <>
      <div class="lb-search">
        <input
          type="search"
          aria-label={`Search the ${things}`}
          placeholder="Search"
          autocomplete="off"
          spellcheck={false}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
          onKeyDown={onSearchKey}
        />
        <small role="status">{found.length.toLocaleString("en")} found</small>
        <button type="button" class="quiet" disabled={!filtering && !search} onClick={clear}>Clear</button>
        <button
          type="button"
          class="lb-show-filters"
          aria-expanded={showsFilters}
          onClick={() => showFilters(!showsFilters)}
        >
          Filters {filtering > 0 && <span class="badge">{filtering}</span>}
        </button>
      </div>
      <div class={`lb-filters ${showsFilters ? "open" : ""}`} data-repeats>
        {pool.facets.map((facet) => (
          <FacetField
            key={facet.name}
            facet={facet}
            chosen={filters[facet.name] ?? []}
            choose={(values) => setFilters({ ...filters, [facet.name]: values })}
          />
        ))}
        {pool.catalogue.statuses.length > 0 && (
          <FacetField
            isMenu
            facet={{ name: "Status", values: pool.catalogue.statuses }}
            chosen={statuses}
            choose={setStatuses}
          />
        )}
        <select aria-label="Order" value={order} onChange={(e) => setOrder(e.currentTarget.value as Order)}>
          <option value="cost">By cost</option>
          <option value="name">By name</option>
        </select>
      </div>
      {parts.length > 1 && (
        <div class="lb-choices lb-parts" role="group" aria-label="Add to" data-repeats>
          <small>Add to</small>
          {parts.map(({ key, title }) => (
            <button
              type="button"
              key={key}
              aria-pressed={key === part}
              onClick={() => setPart(key)}
            >
              {title}
            </button>
          ))}
        </div>
      )}
      <div class="lb-scroller" ref={scroller} onScroll={drawMore}>
        <ul
          class="lb-tiles"
          aria-label={pool.catalogue.things}
          onKeyDown={onTileKey}
          onFocusIn={({ target }) => setActive(tiles().findIndex((tile) => tile.contains(target as Node)))}
        >
          {found.slice(0, shown).map((item, at) => (
            <Tile
              key={item.name}
              building={building}
              item={item}
              part={part}
              mark={markOf(item.name)}
              tabIndex={at === active ? 0 : -1}
            />
          ))}
        </ul>
        {left > 0 && (problem
          ? <Alert problem={problem} />
          : <p class="lb-empty">Reading {left.toLocaleString("en")} more…</p>)}
        {!found.length && !left && <p class="lb-empty">Nothing matches. Try fewer words or filters.</p>}
      </div>
    </>
  );
}

function FacetField(
  props: { facet: Facet; isMenu?: boolean; chosen: string[]; choose: (values: string[]) => void },
) {
  const { facet: { name, values }, chosen, choose } = props;
  if (props.isMenu || values.join("").length > BUTTON_LETTERS || values.length > 12) {
    return (
      <select
        aria-label={name}
        class={chosen.length ? "chosen" : ""}
        value={chosen[0] ?? ""}
        onChange={({ currentTarget: { value } }) => choose(value ? [value] : [])}
      >
        <option value="">Any {name.toLowerCase()}</option>
        {values.map((value) => <option key={value}>{value}</option>)}
      </select>
    );
  }
  return (
    <div class="lb-choices" role="group" aria-label={name}>
      {/^\d/.test(values[0]) && <small>{name}</small>}
      {values.map((value) => (
        <button
          type="button"
          key={value}
          aria-pressed={chosen.includes(value)}
          onClick={() => choose(toggled(chosen, value))}
        >
          {value}
        </button>
      ))}
    </div>
  );
}
