/** Against bots, a player can ask what the strongest one would do. */
import { useState } from "preact/hooks";
import type { Connection } from "./connection.ts";

export function Hint({ link }: { link: Connection }) {
  const [hint, setHint] = useState<string | null>();
  const { seat, players, mustering, decision } = link.report.value!;
  if (mustering || Object.entries(players).some(([other, { kind }]) => other !== seat && kind !== "bot")) {
    return null;
  }
  async function ask() {
    setHint(null);
    setHint((await link.ask<{ order: string }>(`hint?seat=${seat}`))?.order);
  }
  if (hint) {
    const words = decision?.options.find(({ order }) => order === hint)?.label || hint;
    return <button type="button" class="hint" onClick={() => link.play(hint)}>Play the hint: {words}</button>;
  }
  return (
    <button type="button" class="hint" disabled={hint === null} onClick={ask}>
      {hint === null ? "Thinking…" : "Hint"}
    </button>
  );
}
