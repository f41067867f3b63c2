/** The list so far, by part and group. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CheckedList, Entry } from "../api.gen.ts";
import { Dialog } from "../ui/parts.tsx";
import { capital } from "../words.ts";
import type { Building } from "./building.ts";
import { Counter } from "./counter.tsx";
import { Cost, ItemPicture } from "./item.tsx";
import { keyOf } from "./rows.ts";
import { Unused } from "./unused.tsx";

type Props = {
  building: Building;
  rows: Entry[];
  checked?: CheckedList;
  /** The row that was last changed from the catalogue, which is brought into view. */
  latest?: { key: string };
  onEmptied: (row: Entry) => void;
};

export function ListPane({ building, rows, checked, latest, onEmptied }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = scroller.current!,
      row = [...box.querySelectorAll("li")].find((li) => li.dataset.key === latest?.key);
    if (!latest || !row) return;
    // Not `scrollIntoView`, which would move the page too.
    box.scrollTop = Math.min(
      Math.max(box.scrollTop, row.offsetTop + row.offsetHeight - box.clientHeight),
      row.offsetTop,
    );
  }, [latest]);
  const [edited, edit] = useState<Entry>();
  const { pool, parts, art: { Details } } = building, groups = pool?.catalogue.groups ?? [];
  const rank = ({ part, group }: Entry) =>
    100 * parts.findIndex(({ key }) => key === part) + groups.indexOf(group);
  const sections = Map.groupBy(rows.toSorted((a, b) => rank(a) - rank(b)), rank);
  return (
    <div class="lb-scroller lb-rows" ref={scroller} role="region" aria-label="The list" tabIndex={0}>
      {[...sections].map(([key, own]) => (
        <section key={key}>
          <h3>
            {own[0].group || parts.find(({ key }) => key === own[0].part)?.title}{" "}
            <small>({own.reduce((sum, { count }) => sum + count, 0)})</small>
          </h3>
          <ul>
            {own.map((row) => <Row key={keyOf(row)} {...{ building, row, onEmptied, edit }} />)}
          </ul>
        </section>
      ))}
      {!rows.length && checked && (
        <p class="lb-empty">Nothing here yet. {pool ? "Add with +, or paste" : "Paste"} a list under Text.</p>
      )}
      {checked?.near_misses.map((miss) => (
        <div class="lb-remark" key={miss.name}>
          <small>“{miss.name}” is not in the list.</small>
          <Suggestions building={building} row={miss} />
        </div>
      ))}
      <Unused notes={checked?.report.notes} />
      {edited && Details && (
        <Dialog title={edited.name} onClose={() => edit(undefined)}>
          <Details
            name={edited.name}
            details={edited.details}
            onChange={(details) => building.tap({ name: edited.name, part: edited.part, details })}
          />
          <p class="small">{capital(remarkOn(building, building.rows.get(keyOf(edited)) ?? edited))}</p>
          <button type="button" class="primary" onClick={() => edit(undefined)}>Done</button>
        </Dialog>
      )}
    </div>
  );
}

/** Of a plain item of the catalogue there is nothing to add. */
function remarkOn({ pool }: Building, { name, lacks, note, known, suggestions }: Entry) {
  if (lacks || (known && pool?.named.has(name))) return lacks;
  return suggestions.length ? "" : note;
}

type RowProps = {
  building: Building;
  row: Entry;
  onEmptied: (row: Entry) => void;
  edit: (row: Entry) => void;
};

function Row({ building, row, onEmptied, edit }: RowProps) {
  const { name, part, count, details, group, cost } = row, item = building.pool?.named.get(name);
  const isOwn = building.art.Details && (!row.known && !item || row.lacks);
  const remark = remarkOn(building, row) || (!row.known && !details ? "unknown" : "");
  const title = building.parts.find(({ key }) => key === part)?.title;
  const unit = building.pool?.catalogue.unit;
  const where = `${name} (${title})`;
  function add(by: number) {
    if (count + by === 0) onEmptied(row);
    building.tap({ name, part, by, group, cost, details });
  }
  return (
    <li class={count ? "" : "emptied"} data-key={keyOf(row)}>
      <div class="lb-row">
        <button
          type="button"
          class="lb-name"
          disabled={!item && !isOwn}
          onClick={() => isOwn ? edit(row) : building.study(item!)}
        >
          {item ? <ItemPicture building={building} item={item} /> : <span class="lb-picture">?</span>}
          {!unit && <Cost cost={cost} />}
          <span>{name}</span>
        </button>
        {item && item.most > 0 && count > item.most && <small class="lb-over">max {item.most}</small>}
        {unit && cost !== null && (
          <span class="lb-total">
            <b>
              {cost * (count || 1)} <small>{unit}</small>
            </b>
            {count > 1 && <small>{cost} each</small>}
          </span>
        )}
        <Counter count={count} labels={[`Remove a copy of ${where}`, `Add a copy of ${where}`]} add={add} />
      </div>
      {(remark || isOwn) && (
        <div class="lb-remark">
          <small>{capital(remark)}</small>
          {isOwn && (
            <button type="button" aria-label={`Edit the values of ${name}`} onClick={() => edit(row)}>
              Edit the values
            </button>
          )}
          <Suggestions building={building} row={row} />
        </div>
      )}
    </li>
  );
}

function Suggestions({ building, row: { name, part, suggestions } }: { building: Building; row: Entry }) {
  return (
    <>
      {suggestions.map((rename) => (
        <button
          type="button"
          class="answer"
          key={rename}
          onClick={() => building.tap({ name, part, rename })}
        >
          Did you mean {rename}?
        </button>
      ))}
    </>
  );
}
