/** Deleting a table, which needs everyone at it to agree. */
import { useState } from "preact/hooks";
import type { TableReport } from "../api.gen.ts";
import type { Connection } from "./connection.ts";
import { Dialog } from "../ui/parts.tsx";

type Props = { link: Connection; report: TableReport };

const listed = (names: string[]) => new Intl.ListFormat("en").format(names);

export const mustAgree = (report: TableReport) =>
  Boolean(report.seats.length || report.slow?.you) ||
  Object.values(report.players).every(({ kind }) => kind === "bot");

export function DeleteDialog({ link, report, close }: Props & { close: () => void }) {
  const others = Object.entries(report.players).some(([seat, { kind }]) =>
    kind === "person" && !report.seats.includes(seat)
  );
  const last = report.deletion ? report.deletion.undecided.length === 1 : !others;
  async function ask() {
    const answer = await link.ask<{ deleted: boolean }>("deletion", { wanted: true });
    if (answer?.deleted) location.replace("#/");
    else close();
  }
  return (
    <Dialog title="Delete this table?" onClose={close}>
      <p>
        The game, its replay, and all its names, addresses and chat go for good.
        {last ? "" : " That happens once everyone at the table has asked for it."}
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={ask}>
          {last ? "Yes, delete it" : "Ask to delete"}
        </button>
        <button type="button" onClick={close}>Keep it</button>
      </div>
    </Dialog>
  );
}

export function DeletionNotice({ link, report }: Props) {
  const [agreeing, setAgreeing] = useState(false), { deletion } = report;
  if (!deletion) return null;
  return deletion.yours
    ? (
      <div class="notice" role="status">
        <p>You have asked to delete this table. It waits for {listed(deletion.undecided)} to agree.</p>
        <button type="button" onClick={() => link.ask("deletion", { wanted: false })}>
          Keep it after all
        </button>
      </div>
    )
    : (
      <div class="notice" role="status">
        <p>{listed(deletion.asked)} would like this table deleted. It stays unless you agree.</p>
        <div class="row">
          <button type="button" onClick={() => setAgreeing(true)}>Agree…</button>
          <button type="button" onClick={() => link.ask("deletion", { wanted: false })}>No, keep it</button>
        </div>
        {agreeing && <DeleteDialog link={link} report={report} close={() => setAgreeing(false)} />}
      </div>
    );
}
