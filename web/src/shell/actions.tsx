/** What can be done at a table besides playing: standing orders, take-backs, resigning and links. */
import { useState } from "preact/hooks";
import { saveFile } from "../api.ts";
import type { GameCard, Lobby, Particulars, Replay, TableReport } from "../api.gen.ts";
import { invitesTo } from "../memory.ts";
import { capital } from "../words.ts";
import type { Connection } from "./connection.ts";
import { CopyLink, Dialog, useLoaded } from "./parts.tsx";
import { replayPath } from "./replay.tsx";
import { Notices } from "./slow.tsx";

type Props = { link: Connection; report: TableReport; lobby: Lobby };

export function Actions({ link, report, lobby, card, watch }: Props & { card: GameCard; watch: () => void }) {
  const [dialog, setDialog] = useState<"resign" | "share" | "mail" | null>(null);
  const close = () => setDialog(null);
  const playing = report.ticket !== null && !report.result;
  const mailable = lobby.mail && !report.result && (report.seats.length === 1 || report.slow?.you);
  async function download() {
    const replay = await link.ask<Replay>(replayPath(link, true));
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
        {playing && !report.slow?.briefing && (
          <button type="button" onClick={() => link.play("take back")}>Take back</button>
        )}
        {playing && <button type="button" onClick={() => setDialog("resign")}>Resign</button>}
        <button type="button" onClick={watch}>Replay</button>
        {report.result && <button type="button" onClick={download}>Download</button>}
        <button type="button" onClick={() => setDialog("share")}>Share</button>
        {mailable && <button type="button" onClick={() => setDialog("mail")}>Mail</button>}
      </div>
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

function Share({ link, report, lobby, close }: Props & { close: () => void }) {
  const [about] = useLoaded(() => link.ask<Particulars>("particulars"), []);
  return (
    <Dialog title="Share" onClose={close}>
      {about && <CopyLink label="For spectators, who see no secrets" link={about.watch} />}
      {(report.seats.length > 0 || report.slow?.you) && (
        <CopyLink
          label="Your own seat, for another device. Keep it to yourself"
          link={`${lobby.url}#/table/${link.id}/${link.token}`}
        />
      )}
      <Reach lobby={lobby} />
    </Dialog>
  );
}

function Reach({ lobby }: { lobby: Lobby }) {
  return lobby.shared ? null : (
    <p class="muted">
      Links work on this computer only. For others, restart with <code>--lan</code> or{" "}
      <code>--public-url</code>; your tables are kept.
    </p>
  );
}

export function Invites({ link, report, lobby }: Props) {
  const open = Object.entries(invitesTo(link.id).get()).filter(([seat]) =>
    report.players[seat].kind === "invited"
  );
  return open.length === 0 ? null : (
    <section class="notice" aria-label="Invites">
      {open.map(([seat, address]) => (
        <CopyLink
          key={seat}
          label={`Send this to whoever plays ${capital(seat)}. It works once`}
          link={lobby.url + new URL(address).hash}
        />
      ))}
      <Reach lobby={lobby} />
    </section>
  );
}

/** Tells everyone that the table is not a standard one. */
export function Custom({ link, report }: Omit<Props, "lobby">) {
  const [about] = useLoaded(() => report.custom_pack ? link.ask<Particulars>("particulars") : undefined, []);
  return <CustomTerms changes={about?.terms.custom ?? []} position={report.custom_position} />;
}

export function CustomTerms(props: { changes: string[]; position?: boolean; open?: boolean }) {
  const { changes, position, open } = props;
  return (
    <>
      {position && <p class="notice">This table starts from a custom position.</p>}
      {changes.length > 0 && (
        <details class="notice" open={open}>
          <summary>Custom pack: {changes.length} {changes.length > 1 ? "changes" : "change"}</summary>
          <pre tabIndex={0}>{changes.join("\n")}</pre>
        </details>
      )}
    </>
  );
}
