/** Claiming a game that an opponent has left. */
import type { TableReport } from "../api.gen.ts";
import { RuleLink } from "../ui/rules.tsx";
import { localTime } from "../words.ts";
import type { Connection } from "./connection.ts";
import { Countdown, useNow } from "./countdown.tsx";
import { playersAt } from "./offer.tsx";

/** Seconds before it is spoken of: a reload is not leaving, and nor is a pause for thought. */
const AFTER_LEAVING = 5, AFTER_MOVE = 300;

export function Absence({ link, report }: { link: Connection; report: TableReport }) {
  const { seats, since, claim_at: claimAt, left } = report.absence!;
  const now = useNow(), who = playersAt(report, seats);
  if (now < since + (left ? AFTER_LEAVING : AFTER_MOVE)) return null;
  return (
    <div class="absence">
      <p class="muted small">
        {left ? `${who} has left the table.` : `${who} has not moved since ${localTime(since)}.`}{" "}
        {now < claimAt && (
          <>
            If nothing happens, you can claim the game {left
              ? (
                <>
                  in <Countdown to={claimAt} />
                </>
              )
              : `on ${localTime(claimAt)}`}.
          </>
        )} <RuleLink game={report.game} id="TJ-13" />
      </p>
      {now >= claimAt && <button type="button" onClick={() => link.ask("claim", {})}>Claim the game</button>}
    </div>
  );
}
