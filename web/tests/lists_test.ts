import assert from "node:assert/strict";
import { readStats, writeStats } from "../src/games/vs/stats.tsx";

Deno.test("a card's details are read into fields and written back the same", () => {
  const details = "character | cost 2 | 3/1 | team Wardens | flight, range | text Draw a card.";
  const stats = readStats(details);
  assert.deepEqual([stats.cost, stats.atk, stats.def, stats.team], ["2", "3", "1", "Wardens"]);
  assert.deepEqual(stats.keywords, ["flight", "range"]);
  assert.equal(writeStats(stats), details);
});
