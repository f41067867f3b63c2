import assert from "node:assert/strict";
import type { CheckedList, Entry, ListCatalogue } from "../src/api.gen.ts";
import { Pool } from "../src/lists/catalogue.ts";
import { Draft } from "../src/lists/draft.ts";
import { inOrder, joined, keyOf, type Tap, withTaps } from "../src/lists/rows.ts";

const item = (name: string, cost: number, text = "", Team = ["Wardens"]) => ({
  name,
  group: "",
  costs: { "": cost },
  text,
  facets: { Team },
});
const pool = new Pool({
  items: [
    item("Spider-Man, Friendly", 3),
    item("Mañana", 5, "", ["Doom"]),
    item("Web", 1, "Return a Spider-Man."),
    item("Søren Weiß", 2, "", ["Doom", "Wardens"]),
  ],
  groups: [],
  facets: ["Team"],
} as unknown as ListCatalogue);
const found = (search: string, filters = {}) => pool.find(search, filters, "cost").map(({ name }) => name);

Deno.test("a search forgives case, accents, punctuation and the order of words", () => {
  assert.deepEqual(found("friendly SPIDERMAN"), ["Spider-Man, Friendly"]);
  assert.deepEqual(found("manana"), ["Mañana"]);
  assert.deepEqual(found("soren weiss"), ["Søren Weiß"]);
  assert.deepEqual(found("wéb!"), ["Web"]);
});

Deno.test("a name that begins with the search comes first, and text last", () => {
  assert.deepEqual(found("man"), ["Mañana", "Spider-Man, Friendly", "Web"]);
});

Deno.test("a filter keeps what has any of its values", () => {
  assert.deepEqual(found("", { Team: ["Doom"] }), ["Søren Weiß", "Mañana"]);
  assert.equal(found("", { Team: ["Doom", "Wardens"] }).length, 4);
});

const tap = (name: string, by: number): Tap => ({ name, part: "", by });

Deno.test("taps join only where that cannot change the count", () => {
  const taps = [tap("A", -1), tap("A", -1), tap("A", 1), tap("B", 1), tap("B", 1)];
  assert.deepEqual(joined(taps), [tap("A", -2), tap("A", 1), tap("B", 2)]);
});

Deno.test("an emptied row keeps its place", () => {
  const [a, b] = [{ name: "A", cost: 1 }, { name: "B", cost: 2 }].map((e) =>
    ({ ...e, part: "", count: 1 }) as Entry
  );
  const rows = inOrder(withTaps([b], [tap("B", 1)]), new Map([[keyOf(a), a]]));
  assert.deepEqual(rows.map(({ name, count }) => [name, count]), [["A", 0], ["B", 2]]);
});

/** A draft of "old", whose host adds a line for each change, and answers when it is told to. */
function slowDraft() {
  const draft = new Draft(), waiting: (() => void)[] = [];
  draft.open("old");
  draft.use(({ text, changes }) => {
    const lines = [text, ...changes.map(({ by, name }) => `${by} ${name}`)];
    return new Promise((done) => waiting.push(() => done({ text: lines.join("\n") } as CheckedList)));
  });
  async function answer(times = Infinity) {
    while (times-- && waiting.length) {
      waiting.shift()!();
      await new Promise((done) => setTimeout(done));
    }
  }
  return { draft, answer };
}

Deno.test("an answer to a tap never overwrites what was typed meanwhile", async () => {
  const { draft, answer } = slowDraft();
  draft.tap(tap("A", 1));
  await answer(1);
  draft.type("typed");
  await answer();
  assert.equal(draft.text, "typed\n1 A");
});

Deno.test("taps on one list are not made on the next that is opened", async () => {
  const { draft, answer } = slowDraft();
  draft.tap(tap("A", 1));
  await answer(1);
  draft.open("other");
  await answer();
  assert.deepEqual([draft.text, draft.isSettled.value], ["other", true]);
});
