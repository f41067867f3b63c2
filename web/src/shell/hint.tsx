/** Against bots, a player can ask what the strongest one would do. */
import { useState } from "preact/hooks";
import { Icon } from "../ui/icon.tsx";
import { Dialog } from "../ui/parts.tsx";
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
  const close = () => setHint(undefined);
  return (
    <>
      <button
        type="button"
        class="minor hint"
        aria-label="Hint"
        title="Hint"
        disabled={hint === null}
        onClick={ask}
      >
        {hint === null ? "…" : <Icon name="hint" />}
      </button>
      {hint && (
        <Dialog title="Hint" onClose={close}>
          <p>
            The Hard bot would play{" "}
            <b>{decision?.options.find(({ order }) => order === hint)?.label || hint}</b>.
          </p>
          <div class="row">
            <button type="button" class="primary" onClick={() => (close(), link.play(hint))}>
              Play the hint
            </button>
            <button type="button" onClick={close}>Choose for myself</button>
          </div>
        </Dialog>
      )}
    </>
  );
}
