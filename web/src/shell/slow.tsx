/** Slow play: what is wanted and by when, and a person's notices by mail. */
import { useState } from "preact/hooks";
import { call, type Problem } from "../api.ts";
import type { Slow, TableReport } from "../api.gen.ts";
import { capital, localTime, zone } from "../words.ts";
import type { Connection } from "./connection.ts";
import { Countdown } from "./countdown.tsx";
import { Alert, Dialog } from "../ui/parts.tsx";

/** If `brief`, a player who has a deadline is shown only their own. */
export function Deadlines({ slow, brief, live }: { slow: Slow | null; brief?: boolean; live?: boolean }) {
  const all = slow?.wanted.filter(({ due, held }) => due || held || slow.title) ?? [],
    own = all.filter(({ yours }) => yours);
  const wanted = brief && own.length ? own : all;
  const failing = slow?.you?.undelivered && !slow.you.stopped;
  return wanted.length === 0 && !failing ? null : (
    <ul class="deadlines" aria-label="Deadlines">
      {wanted.map(({ what, due, held, default: otherwise }) => (
        <li key={what}>
          {capital(what)}
          {due && live
            ? (
              <>
                :{" "}
                <b>
                  <Countdown to={due} />
                </b>. After that, {otherwise}.
              </>
            )
            : due
            ? (
              <>
                , by <b>{localTime(due)}</b>. After that, {otherwise}.
              </>
            )
            : held
            ? ". The clock is stopped, because a notice could not be delivered."
            : "."}
        </li>
      ))}
      {failing && (
        <li>
          A notice has not reached you. Check your address under <b>Mail</b>.
        </li>
      )}
    </ul>
  );
}

export function Notices(
  { link, report, close }: { link: Connection; report: TableReport; close: () => void },
) {
  const you = report.slow?.you;
  const [address, setAddress] = useState(you?.address ?? "");
  const [problem, setProblem] = useState<Problem>();
  function save(stopped: boolean) {
    setProblem(undefined);
    call(`tables/${link.id}/notices`, link.token, { address, zone, stopped }).catch(setProblem);
  }
  return (
    <Dialog title="Notices by mail" onClose={close}>
      <form class="form" onSubmit={(event) => (event.preventDefault(), save(false))}>
        <p>You get the table by mail whenever you are wanted, and can play by replying.</p>
        <label>
          Your address
          <input type="email" required value={address} onInput={(e) => setAddress(e.currentTarget.value)} />
          <small>Times are given for {zone}.</small>
        </label>
        {you?.address && (
          <p class="notice" role="status">
            {you.stopped
              ? "Your notices are stopped."
              : you.undelivered
              ? `A notice has not reached ${you.address}: ${you.undelivered}. Correct the address, or try it again.`
              : you.approved
              ? `Notices go to ${you.address}.`
              : `Notices start once the host's operator has approved ${you.address}.`}
          </p>
        )}
        <Alert problem={problem} />
        <div class="row">
          <button type="submit" class="primary">Send me notices</button>
          {you?.address && !you.stopped && (
            <button type="button" onClick={() => save(true)}>
              Stop them
            </button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
