/** The operator's page: the state of the mail, and the addresses that wait for approval. */
import { useState } from "preact/hooks";
import { call, Problem } from "../api.ts";
import type { OperatorReport } from "../api.gen.ts";
import { operatorKey } from "../memory.ts";
import { Alert, Header, Pending, useLoaded } from "../ui/parts.tsx";
import { sentence } from "../words.ts";
import { OperatorPlayers } from "./operator_players.tsx";
import { OperatorTables } from "./operator_tables.tsx";

/** Only a key that the host accepts is kept, so that a cut link cannot replace a good one. */
async function keepKey(key: string) {
  const { ok, status } = await fetch("api/operator", { headers: { "Operator-Key": key } });
  if (status === 403) {
    const kept = operatorKey.get() ? ". This browser keeps the link that it had" : "";
    throw new Problem(
      `that link is cut short or out of date; "tablejudge operator" prints the whole of it${kept}`,
    );
  }
  if (!ok) throw new Problem("the host is not answering");
  operatorKey.set(key);
  history.replaceState(null, "", "#/operator");
}

export default function Operator({ secret }: { secret?: string }) {
  const [decided, setDecided] = useState(0);
  const [problem, setProblem] = useState<Problem>();
  const [office, failure] = useLoaded(async () => {
    if (secret && !decided) await keepKey(secret);
    return call<OperatorReport>("operator");
  }, [decided]);
  if (!office) return <Pending problem={failure} />;
  const decide = (table: string, addresses: string[], allowed: boolean) =>
    call("operator/approvals", undefined, { table, addresses, allowed })
      .then(() => setDecided(decided + 1), setProblem);
  return (
    <>
      <Header />
      <main class="page narrow form">
        <h1>You run this host</h1>
        <p>
          {office.mailbox
            ? `Mail goes through ${office.mailbox}.`
            : "No mailbox is set up, so no mail is sent."}{" "}
          Addresses given in this browser are written to at once. Any other waits here for your approval.
        </p>
        {office.faults.map((fault) => <p key={fault} class="alert">{sentence(fault)}</p>)}
        {office.faults.length > 0 && (
          <p>
            No clock runs on a notice that was not delivered. To test the mailbox, run{" "}
            <code>tablejudge mail-check</code>.
          </p>
        )}
        <Alert problem={problem} />
        {office.undelivered.map(({ table, title, address, reason }) => (
          <section key={table + address} class="notice">
            <h2>{title}</h2>
            <p>A notice has not reached {address}: {reason}.</p>
            <button
              type="button"
              onClick={() =>
                decide(table, [address], false)}
            >
              Remove this address, and let the clock run
            </button>
          </section>
        ))}
        {office.applicants.length === 0 && <p class="muted">No address is waiting for approval.</p>}
        {office.applicants.map(({ table, title, addresses }) => (
          <section key={table} class="notice">
            <h2>{title}</h2>
            <p>{addresses.join(", ")}</p>
            <div class="row">
              <button type="button" class="primary" onClick={() => decide(table, addresses, true)}>
                Approve
              </button>
              <button type="button" onClick={() => decide(table, addresses, false)}>Decline</button>
            </div>
          </section>
        ))}
        <OperatorPlayers />
        <OperatorTables troubles={office.troubles} changed={() => setDecided(decided + 1)} />
        <a href="#/">On to the games</a>
      </main>
    </>
  );
}
