/** A card, figure or unit: as a picture, as a tile of the pool, and in full. */
import { useState } from "preact/hooks";
import type { CatalogueItem } from "../api.gen.ts";
import { Dialog, Origin } from "../ui/parts.tsx";
import { type Building, counterLabels } from "./building.ts";
import { variantOf } from "./catalogue.ts";
import { Counter } from "./counter.tsx";
import { keyOf } from "./rows.ts";

type Props = { building: Building; item: CatalogueItem };

export function ItemPicture({ building: { art: { Picture }, pictureOf }, item }: Props) {
  const own = pictureOf(item.name);
  return (
    <span class="lb-picture" aria-hidden="true">
      {own ? <img src={own} alt="" loading="lazy" /> : Picture && <Picture item={item} />}
    </span>
  );
}

export function Cost({ cost, unit }: { cost?: number | null; unit?: string }) {
  if (cost === null || cost === undefined) return null;
  return (
    <b class="lb-cost">
      {!unit && <span class="lb-unseen">cost</span>}
      {cost}
      {unit && <small>{` ${unit}`}</small>}
    </b>
  );
}

/** The part that an item goes in while the player adds to `wanted`. */
export const partFor = (item: CatalogueItem, wanted: string) =>
  wanted in item.costs ? wanted : Object.keys(item.costs)[0];

type TileProps = Props & { part: string; mark?: string; tabIndex: number };

export function Tile({ building, item, part: wanted, mark, tabIndex }: TileProps) {
  const [upgrades, setUpgrades] = useState<string[]>([]);
  const { name, costs } = variantOf(item, upgrades), part = partFor(item, wanted);
  const countOf = (name: string) => building.rows.get(keyOf({ name, part }))?.count ?? 0;
  const count = countOf(name), isChosen = [item, ...item.variants].some(({ name }) => countOf(name));
  const add = (by: number) => building.add(item, name, part, by);
  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === "+" || event.key === "=") add(1);
    if (event.key === "-" && count) add(-1);
  }
  return (
    <li class={`lb-tile ${isChosen ? "chosen" : ""}`} onKeyDown={onKeyDown}>
      <button type="button" class="lb-face" tabIndex={tabIndex} onClick={() => building.study(item)}>
        <ItemPicture building={building} item={item} />
        <strong>{item.name}</strong>
        <Cost cost={costs[part]} unit={building.pool!.catalogue.unit} />
        <small>{item.facts}</small>
        <span class="lb-text">{item.text}</span>
        {mark && <small class="lb-mark">{mark}</small>}
        {item.most > 0 && count > item.most
          ? <small class="lb-over">max {item.most}</small>
          : item.house.length > 0 && <Origin />}
      </button>
      {item.variants.length > 0 && (
        <div class="lb-upgrades" data-repeats>
          {[...new Set(item.variants.flatMap((variant) => variant.upgrades))].map((upgrade) => (
            <button
              type="button"
              key={upgrade}
              tabIndex={tabIndex}
              aria-label={`${upgrade} for ${item.name}`}
              aria-pressed={upgrades.includes(upgrade)}
              onClick={() => setUpgrades(toggled(upgrades, upgrade))}
            >
              {upgrade}
            </button>
          ))}
        </div>
      )}
      <Counter
        count={count}
        labels={counterLabels(building, item, name, part)}
        tabIndex={tabIndex}
        add={add}
      />
    </li>
  );
}

export const toggled = (all: string[], one: string) =>
  all.includes(one) ? all.filter((other) => other !== one) : [...all, one];

export function ItemDialog({ building, item, onClose }: Props & { onClose: () => void }) {
  const parts = building.openParts.filter(({ key }) => key in item.costs);
  return (
    <Dialog title={item.name} onClose={onClose}>
      <div class="lb-full">
        <ItemPicture building={building} item={item} />
        <p class="muted">{item.facts}</p>
        <p class="lb-text">{item.text}</p>
        {item.house.length > 0 && (
          <p>
            <Origin /> <small>{item.house.join(", ")}</small>
          </p>
        )}
        {parts.map(({ key: part, title }) =>
          [item, ...item.variants].map(({ name, costs }) => (
            <div class="lb-row" key={keyOf({ name, part })}>
              <span>
                {title} <small>{name.slice(item.name.length)}</small>
              </span>
              <Cost cost={costs[part]} unit={building.pool!.catalogue.unit} />
              <Counter
                count={building.rows.get(keyOf({ name, part }))?.count ?? 0}
                labels={counterLabels(building, item, name, part)}
                add={(by) => building.add(item, name, part, by)}
              />
            </div>
          ))
        )}
      </div>
    </Dialog>
  );
}
