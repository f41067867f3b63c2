import assert from "node:assert/strict";
import { compose, type Draft, type Offered, pointAt } from "../src/games/bpre/draft.ts";
import { boxed, labelled, piecesOf, reshaped, shapesOf, snapTo, without } from "../src/games/bpre/plan.ts";
import type { Choice, Mission } from "../src/games/bpre/types.gen.ts";

const offer = (verb: Choice["verb"], more: Partial<Choice> = {}) =>
  ({
    order: "",
    label: "",
    data: { verb, unit: "A1", targets: [], card: "", door: "", picks: 0, ...more },
  }) as Offered;
const OPTIONS = [
  offer("move", { picks: 1 }),
  offer("shoot", { targets: ["D1"] }),
  offer("frag", { picks: 1 }),
  offer("open", { door: "door2" }),
];

/** The draft's order, without the fields that say nothing. */
function orderOf(draft: Draft, options = OPTIONS): unknown {
  const { order = null } = compose({ unit: "A1", ...draft }, options);
  return JSON.parse(JSON.stringify(order, (_, value) => value?.length === 0 ? undefined : value));
}

Deno.test("a selected unit has no order until a point, a facing or a target is chosen", () => {
  assert.equal(orderOf({}), null);
  assert.deepEqual(orderOf({ points: [[3, 4]] }), { verb: "move", unit: "A1", points: [[3, 4]] });
  assert.deepEqual(orderOf({ face: 0 }), { verb: "move", unit: "A1", face: 0 });
  assert.deepEqual(orderOf({ targets: ["D1"] }), { verb: "shoot", unit: "A1", targets: ["D1"] });
});

Deno.test("a card that is added to a move's shot goes with the shot", () => {
  assert.deepEqual(orderOf({ points: [[3, 4]], targets: ["D1"], card: "Kill Shot", roll: 2 }), {
    verb: "move",
    unit: "A1",
    points: [[3, 4]],
    then: { verb: "shoot", unit: "A1", targets: ["D1"], card: "Kill Shot", numbers: [2] },
  });
});

Deno.test("a frag waits for its point, and opening a door waits for nothing", () => {
  assert.equal(orderOf({ kind: "frag||" }), null);
  assert.deepEqual(orderOf({ kind: "frag||", points: [[1, 2]] }), {
    verb: "frag",
    unit: "A1",
    points: [[1, 2]],
  });
  assert.deepEqual(orderOf({ kind: "open||door2" }), { verb: "open", unit: "A1", door: "door2" });
});

Deno.test("a reaction is at the chosen moment, with the card that it needs", () => {
  const options = [offer("react", { card: "Second Wind" })];
  assert.deepEqual(orderOf({ tick: 250 }, options), {
    verb: "react",
    unit: "A1",
    at: 2.5,
    card: "Second Wind",
  });
});

Deno.test("a moment along a path goes round its corners and stops at its end", () => {
  const at = (tick: number) => pointAt([[0, 0], [2, 0], [2, 4]], tick);
  assert.deepEqual([100, 300, 900].map(at), [[1, 0], [2, 1], [2, 4]]);
});

Deno.test("a box is the same whichever corner is dragged from", () => {
  assert.deepEqual(boxed([5, 1, 2, 4]), [2, 1, 5, 4]);
});

Deno.test("the pointer snaps to the nearest line, and not past its end", () => {
  assert.deepEqual(snapTo([[0, 0, 4, 0], [0, 3, 4, 3]], [1, 2]), [1, 3]);
  assert.deepEqual(snapTo([[0, 0, 4, 0]], [9, 1]), [4, 0]);
  assert.deepEqual(snapTo([], [9, 1]), [9, 1]);
});

const SHED = {
  buildings: [{ area: [4, 6, 10, 12] }],
  walls: [[14, 0, 14, 8]],
  doors: [{ at: [7, 6], width: 2 }, { at: [14, 2], width: 2 }],
  windows: [{ at: [10, 9], width: 1 }],
  objectives: [],
  cover: [],
  lines: [],
} as unknown as Mission;
const [BUILDING, WALL] = shapesOf(SHED);
const openings = ({ doors, windows }: Mission) => [...doors, ...windows].map(({ at }) => at);

Deno.test("a door lies along its wall", () => {
  assert.deepEqual(piecesOf(SHED).slice(0, 2).map(({ line }) => line), [[6, 6, 8, 6], [14, 1, 14, 3]]);
});

Deno.test("doors and windows stay in their wall when it is moved, stretched or turned", () => {
  assert.deepEqual(openings(reshaped(SHED, BUILDING, [5, 8, 11, 14], 0.05)), [[8, 8], [14, 2], [11, 11]]);
  assert.deepEqual(openings(reshaped(SHED, BUILDING, [4, 2, 12, 12], 0.05)), [[8, 2], [14, 2], [12, 7]]);
  assert.deepEqual(openings(reshaped(SHED, WALL, [14, 0, 22, 0], 0.05)), [[7, 6], [16, 0], [10, 9]]);
});

Deno.test("a removed building takes its own doors and windows, and no others", () => {
  assert.deepEqual(openings(without(SHED, BUILDING, 0.05)), [[14, 2]]);
});

Deno.test("the labels of two zones with one top edge stand one below the other", () => {
  const [defender, qrf, far] = labelled([
    { text: "defender", area: [0, 14, 26, 26] },
    { text: "qrf", area: [0, 24, 26, 26] },
    { text: "assaulter", area: [0, 0, 4, 26] },
  ]);
  assert.ok(defender.at[1] - qrf.at[1] > 0.5);
  assert.equal(far.at[1], defender.at[1]);
});
