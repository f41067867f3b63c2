/** Giving a card its stats at the table, correcting them, and keeping them in the player's library. */
import { useState } from "preact/hooks";
import type { Problem } from "../../api.ts";
import { Draft } from "../../library/draft.ts";
import { itemsOf, loadLibrary } from "../../library/items.ts";
import { ensurePlayer } from "../../player.ts";
import { Alert, Dialog } from "../../ui/parts.tsx";
import { csv, HEADER, row } from "./kept.ts";
import { readStats, StatFields, type Stats, writeStats } from "./stats.tsx";

const LIST_NAME = "Cards from my tables";

/** A card takes the place of an earlier one of its title. */
async function keep(title: string, details: string) {
  await ensurePlayer();
  await loadLibrary();
  const header = csv([HEADER]), item = itemsOf("vs", "cards").find(({ name }) => name === LIST_NAME);
  const old = item && await Draft.open(item.id);
  const draft = old?.work.peek().text.startsWith(header)
    ? old
    : new Draft({ game: "vs", kind: "cards", name: LIST_NAME, text: header });
  const others = draft.work.peek().text.split("\n").filter((line) => !line.startsWith(`${csv([[title]])},`));
  draft.change({ text: [...others, csv([row([title, details])]).replaceAll("\n", "<p>")].join("\n") });
  await draft.stored();
}

function missingFrom({ type, cost, atk, def }: Stats) {
  const needed = { type, cost, ...type === "character" && { ATK: atk, DEF: def } };
  return Object.entries(needed).filter(([, value]) => !value).map(([name]) => name);
}

type Props = { card: string; title: string; play: (order: string) => Promise<boolean>; close: () => void };

export function Define({ card, title, play, close }: Props) {
  const [stats, setStats] = useState(readStats(card.slice(title.length)));
  const [isKept, setKept] = useState(true);
  const [problem, setProblem] = useState<Problem>();
  const missing = missingFrom(stats);
  async function submit(event: Event) {
    event.preventDefault();
    const details = writeStats(stats);
    try {
      if (await play(`define ${title} | ${details}`) && isKept) await keep(title, details);
      close();
    } catch (error) {
      setProblem(error as Problem);
    }
  }
  return (
    <Dialog title={`The stats of ${title}`} onClose={close}>
      <form onSubmit={submit}>
        <p class="small muted">
          You can correct them until the card is shown. Your opponent is then asked to accept it.
        </p>
        <StatFields name={title} stats={stats} onChange={setStats} />
        <label class="check">
          <input
            type="checkbox"
            checked={isKept}
            onChange={(event) => setKept(event.currentTarget.checked)}
          />
          Keep it in my library, under “{LIST_NAME}”
        </label>
        {problem && <p>The card has its stats at this table, but they are not yet in your library.</p>}
        <Alert problem={problem} />
        <div class="row last">
          <button type="submit" class="primary" disabled={missing.length > 0}>Give it these stats</button>
          {missing.length > 0 && <small>It still needs its {missing.join(", ")}.</small>}
        </div>
      </form>
    </Dialog>
  );
}
