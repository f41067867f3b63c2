/** Claiming a game that an opponent has left. */
import { useEffect, useState } from "preact/hooks";
import type { TableReport } from "../api.gen.ts";
import { RuleLink } from "../ui/rules.tsx";
import { ago, localTime } from "../words.ts";
import type { Connection } from "./connection.ts";
import { playersAt } from "./offer.tsx";

/** Seconds before it is spoken of: a reload is not leaving, and nor is a pause for thought. */
const AFTER_LEAVING = 5, AFTER_MOVE = 300;

export function Absence({ link, report }: { link: Connection; report: TableReport }) {
  const { seats, since, claim_at: claimAt, left } = report.absence!;
  const [now, setNow] = useState(Date.now() / 1000);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now() / 1000), 1000);
    return () => clearInterval(timer);
  }, []);
  if (now < since + (left ? AFTER_LEAVING : AFTER_MOVE)) return null;
  const rest = Math.ceil(claimAt - now), who = playersAt(report, seats);
  const wait = left
    ? `in ${Math.floor(rest / 60)}:${String(rest % 60).padStart(2, "0")}`
    : `on ${localTime(claimAt)}`;
  return (
    <div class="absence">
      <p class="muted small">
        {left ? `${who} has left the table.` : `${who} was asked to move ${ago(since, now)}.`}{" "}
        {rest > 0 && `If nothing happens, you can claim the game ${wait}.`}{" "}
        <RuleLink game={report.game} id="TJ-13" />
      </p>
      {rest <= 0 && <button type="button" onClick={() => link.ask("claim", {})}>Claim the game</button>}
    </div>
  );
}
