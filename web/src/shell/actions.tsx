/** What can be done at a table besides playing: standing orders, take-backs, resigning and links. */
import { useState } from "preact/hooks";
import { saveFile } from "../api.ts";
import type { GameCard, Lobby, TableReport } from "../api.gen.ts";
import type { Connection } from "./connection.ts";
import { DeleteDialog, mustAgree } from "./deletion.tsx";
import { Share } from "./links.tsx";
import { Dialog } from "../ui/parts.tsx";
import { isPending } from "./offer.tsx";
import { replayPath } from "./replay.tsx";
import { Notices } from "./slow.tsx";
import { TakeBackButton } from "./take_back.tsx";

type Props = { link: Connection; report: TableReport; lobby: Lobby; card: GameCard; watch: () => void };

export function Actions({ link, report, lobby, card, watch }: Props) {
  const [dialog, setDialog] = useState<"resign" | "share" | "mail" | "delete" | null>(null);
  const close = () => setDialog(null);
  const playing = report.ticket !== null && !report.result && !isPending(report);
  const mailable = lobby.mail && !report.result && (report.seats.length === 1 || report.slow?.you);
  async function download() {
    const replay = await link.ask<object>(replayPath(link, true));
    if (replay) saveFile(`${report.game}-${link.id.slice(0, 6)}.json`, JSON.stringify(replay));
  }
  return (
    <section class="actions" aria-label="Table">
      {playing && card.standing_orders.length > 0 && (
        <details>
          <summary>Standing orders ({report.standing.length} on)</summary>
          {card.standing_orders.map(({ name, label }) => (
            <label key={name} class="check">
              <input
                type="checkbox"
                checked={report.standing.includes(name)}
                onChange={(event) =>
                  link.play(`standing ${name} ${event.currentTarget.checked ? "on" : "off"}`)}
              />
              {label}
            </label>
          ))}
        </details>
      )}
      <div class="row">
        {playing && !report.slow?.briefing && <TakeBackButton link={link} />}
        {playing && <button type="button" onClick={() => setDialog("resign")}>Resign</button>}
        <button type="button" onClick={watch}>Replay</button>
        {report.result && <button type="button" onClick={download}>Download</button>}
        <button type="button" onClick={() => setDialog("share")}>Share</button>
        {mailable && <button type="button" onClick={() => setDialog("mail")}>Mail</button>}
        {mustAgree(report) && !isPending(report) && !report.deletion && (
          <button
            type="button"
            onClick={() => setDialog("delete")}
          >
            Delete
          </button>
        )}
      </div>
      {dialog === "delete" && <DeleteDialog link={link} report={report} close={close} />}
      {dialog === "mail" && <Notices link={link} report={report} close={close} />}
      {dialog === "resign" && (
        <Dialog title="Resign this game?" onClose={close}>
          <div class="row">
            <button type="button" class="primary" onClick={() => link.play("resign").then(close)}>
              Yes, resign
            </button>
            <button type="button" onClick={close}>Play on</button>
          </div>
        </Dialog>
      )}
      {dialog === "share" && <Share link={link} report={report} lobby={lobby} close={close} />}
    </section>
  );
}
