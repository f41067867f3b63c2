import assert from "node:assert/strict";
import { ago, names, outcome, pace, percent, sentence } from "../src/words.ts";

Deno.test("a sentence gets a capital and a stop, but a square keeps its case", () => {
  assert.equal(sentence("it is not your move"), "It is not your move.");
  assert.equal(sentence("did you mean Wren?"), "Did you mean Wren?");
  assert.equal(sentence("a1 is taken"), "a1 is taken.");
});

Deno.test("only what is certain or impossible reads as 100% or 0%", () => {
  assert.deepEqual([0, 0.001, 0.5, 0.999, 1].map(percent), ["0%", "1%", "50%", "99%", "100%"]);
});

Deno.test("seats are listed in words", () => {
  assert.equal(names(["red", "blue"]), "Red and Blue");
});

Deno.test("a result says 'you' only to someone who played one seat", () => {
  const result = { winners: ["red"], reason: "", rule: "" };
  assert.equal(outcome(result, ["red"]), "you win");
  assert.equal(outcome(result, ["blue"]), "you lose to Red");
  assert.equal(outcome(result, ["red", "blue"]), "Red won");
  assert.equal(outcome(result), "Red won");
  assert.equal(outcome({ ...result, winners: [] }, ["red"]), "a draw");
});

Deno.test("a time and a clock are given in their largest unit", () => {
  const before = [5, 90, 3 * 3600, 2 * 86_400].map((seconds) => ago(1e6 - seconds, 1e6));
  assert.deepEqual(before, ["just now", "1 minute ago", "3 hours ago", "2 days ago"]);
  assert.equal(pace(true, { hours: 1 / 6, misses: 3 }), "Live, 10 minutes a move");
  assert.equal(pace(false, { hours: 24, misses: 3 }), "Slow, 1 day a move");
  assert.equal(pace(false, null), "Slow, no clock");
});
