/** Take-backs. Whoever asks and whoever answers are both shown what would be undone. */
import { useState } from "preact/hooks";
import type { TableReport } from "../api.gen.ts";
import { Dialog } from "../ui/parts.tsx";
import { capital, names } from "../words.ts";
import type { Connection } from "./connection.ts";

export function Undone({ lines }: { lines: string[] }) {
  return (
    <>
      <p>This would be undone:</p>
      <ul class="undone" tabIndex={0} aria-label="To be undone">
        {lines.map((line, index) => <li key={index}>{line}</li>)}
      </ul>
    </>
  );
}

export function TakeBackButton({ link }: { link: Connection }) {
  const [lines, setLines] = useState<string[]>();
  const close = () => setLines(undefined);
  return (
    <>
      <button type="button" onClick={() => link.ask<string[]>(`take-back?seat=${link.seat}`).then(setLines)}>
        Take back
      </button>
      {lines && (
        <Dialog title="Take back your last order?" onClose={close}>
          <Undone lines={lines} />
          <div class="row">
            <button type="button" class="primary" onClick={() => link.play("take back").then(close)}>
              Ask to take it back
            </button>
            <button type="button" onClick={close}>Play on</button>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function PendingTakeBack({ link, report }: { link: Connection; report: TableReport }) {
  const { take_back: request, seat, ticket } = report;
  if (!request) return null;
  if (request.seat !== seat || !ticket) return <p>{capital(request.seat)} has asked for a take-back.</p>;
  return (
    <p>
      Your take-back is waiting for {names(request.undecided)}.{" "}
      <button type="button" onClick={() => link.play("take back off")}>Withdraw it</button>
    </p>
  );
}
