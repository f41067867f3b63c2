/** A game's catalogue, made ready to search and filter. */
import type { CatalogueItem, ListCatalogue } from "../api.gen.ts";

export type Facet = { name: string; values: string[] };
/** The chosen values of each facet. An item must have one of them in every facet that has any. */
export type Filters = Record<string, string[]>;
export type Order = "cost" | "name";
type Indexed = { item: CatalogueItem; name: string; words: string; group: number; cost: number };

const LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", ı: "i" };
const OTHER_LETTERS = new RegExp(`[${Object.keys(LETTERS).join("")}]`, "g");
const { compare } = new Intl.Collator("en", { numeric: true });

/** Without case, accents, spaces or punctuation. */
export function fold(text: string) {
  const lower = text.toLowerCase();
  if (!/[^\0-\x7f·→◊]/.test(lower)) return lower.replace(/[^a-z0-9]+/g, "");
  return lower.normalize("NFKD").replace(OTHER_LETTERS, (letter) => LETTERS[letter])
    .replace(/[^\p{L}\p{N}]+/gu, "");
}

/** The host leaves out empty fields, as a catalogue may hold thousands of items. */
export function whole(sent: Partial<CatalogueItem>): CatalogueItem {
  return {
    facts: "",
    text: "",
    facets: {},
    variants: [],
    most: 0,
    house: [],
    art: {},
    ...sent,
  } as CatalogueItem;
}

export class Pool {
  readonly facets: Facet[];
  /** By its own name, and by those of its variants. */
  readonly named = new Map<string, CatalogueItem>();
  #sorted: Record<Order, Indexed[]>;

  constructor(readonly catalogue: ListCatalogue) {
    const values = new Map(catalogue.facets.map((name) => [name, new Set<string>()]));
    const indexed = catalogue.items.map(whole).map((item) => {
      for (const { name } of [item, ...item.variants]) this.named.set(name, item);
      for (const name in item.facets) for (const value of item.facets[name]) values.get(name)?.add(value);
      return {
        item,
        name: fold(item.name),
        words: "",
        group: catalogue.groups.indexOf(item.group),
        cost: Object.values(item.costs)[0] ?? 1e9,
      };
    }).sort((a, b) => a.name < b.name ? -1 : Number(a.name > b.name));
    this.#sorted = { name: indexed, cost: indexed.toSorted((a, b) => a.group - b.group || a.cost - b.cost) };
    this.facets = [...values].map(([name, all]) => ({ name, values: [...all].sort(compare) }))
      .filter(({ values }) => values.length > 1);
  }

  /** Readies some more items for a search of their text, and says whether any are left. */
  prepare(from: number, count: number) {
    this.#sorted.name.slice(from, from + count).forEach(wordsOf);
    return from + count < this.#sorted.name.length;
  }

  /** Names that begin with the search come first, then names that hold it, then all else that does. */
  find(search: string, filters: Filters, order: Order): CatalogueItem[] {
    const words = search.split(/[\s,]+/).map(fold).filter(Boolean), all = words.join("");
    const chosen = Object.entries(filters).filter(([, values]) => values.length);
    const ranks: CatalogueItem[][] = [[], [], [], []];
    for (const each of this.#sorted[order]) {
      const { item, name } = each;
      if (!chosen.every(([facet, values]) => item.facets[facet]?.some((v) => values.includes(v)))) continue;
      if (name.startsWith(all)) ranks[name === all ? 0 : 1].push(item);
      else if (words.every((word) => name.includes(word))) ranks[2].push(item);
      else if (words.every((word) => wordsOf(each).includes(word))) ranks[3].push(item);
    }
    return ranks[0].concat(ranks[1], ranks[2], ranks[3]);
  }
}

function wordsOf(each: Indexed) {
  const { facts, text, facets } = each.item;
  return each.words ||= `${each.name} ${fold(`${facts} ${text} ${Object.values(facets)}`)}`;
}

/** The name and costs of an item with just these upgrades. */
export function variantOf(item: CatalogueItem, upgrades: string[]) {
  const fits = (own: string[]) => own.length === upgrades.length && own.every((u) => upgrades.includes(u));
  return item.variants.find((variant) => fits(variant.upgrades)) ?? item;
}
