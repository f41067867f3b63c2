/** Links to share: invites, a spectator's, and one's own. */
import { useRef, useState } from "preact/hooks";
import type { Lobby, Particulars, TableReport } from "../api.gen.ts";
import { capital } from "../words.ts";
import type { Connection } from "./connection.ts";
import { Dialog, useLoaded } from "../ui/parts.tsx";

type Props = { link: Connection; report: TableReport; lobby: Lobby };

export function Copy({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState("");
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null), rows = text.split("\n").length;
  function copy() {
    input.current!.select();
    // Plain HTTP on a local network has no clipboard interface.
    navigator.clipboard ? navigator.clipboard.writeText(text) : document.execCommand("copy");
    setCopied(text);
  }
  return (
    <div class="copy">
      <label>
        {label} {rows > 1
          ? <textarea ref={input} readOnly rows={rows + 1} value={text} />
          : <input ref={input} readOnly value={text} />}
      </label>
      <button type="button" onClick={copy}>{copied === text ? "Copied" : "Copy"}</button>
    </div>
  );
}

export function Share({ link, report, lobby, close }: Props & { close: () => void }) {
  const [about] = useLoaded(() => link.ask<Particulars>("particulars"), []);
  return (
    <Dialog title="Share" onClose={close}>
      {about && <Copy label="For spectators, who see no secrets" text={about.watch} />}
      {about && (report.seats.length > 0 || report.slow?.you) && (
        <Copy
          label="Your own link, for another device. Keep it to yourself"
          text={about.own}
        />
      )}
      {about && link.token === "me" && (
        <p class="muted small">Your own link ends if this device is signed out.</p>
      )}
      <Reach lobby={lobby} />
    </Dialog>
  );
}

export function Reach({ lobby }: { lobby: Lobby }) {
  return lobby.shared ? null : (
    <p class="muted small">
      Links work on this computer only. For others, restart with <code>--lan</code> or{" "}
      <code>--public-url</code>; your tables are kept.
    </p>
  );
}

export function Invites({ link, report, lobby }: Props) {
  const untaken = (seat: string) => report.players[seat].kind === "invited";
  const wanted = !report.result && Object.keys(report.players).some(untaken);
  const [about] = useLoaded(() => wanted ? link.ask<Particulars>("particulars") : undefined, [wanted]);
  const open = Object.entries(about?.invites ?? {}).filter(([seat]) => untaken(seat));
  return open.length === 0 ? null : (
    <section class="notice invites" aria-label="Invites">
      {open.map(([seat, address]) => (
        <Copy
          key={seat}
          label={`Send this to ${capital(seat)}. It works once`}
          text={lobby.url + new URL(address).hash}
        />
      ))}
      <Reach lobby={lobby} />
    </section>
  );
}
