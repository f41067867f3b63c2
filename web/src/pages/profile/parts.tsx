/** Pieces that the profile's and the operator's pages share. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Problem } from "../../api.ts";
import type { NewLink } from "../../api.gen.ts";
import { Copy } from "../../shell/links.tsx";
import { Alert, Dialog } from "../../ui/parts.tsx";
import "./profile.css";

export function Panel({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="profile-panel" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

type LineProps = {
  label: string;
  action: string;
  value?: string;
  placeholder?: string;
  mail?: boolean;
  /** It gives what to say once that is done. */
  send: (typed: string) => Promise<string>;
};

/** A form of one field. */
export function LineForm({ label, action, value = "", placeholder, mail, send }: LineProps) {
  const [typed, setTyped] = useState(value);
  const [[done, problem], setOutcome] = useState<[string?, Problem?]>([]);
  useEffect(() => setTyped(value), [value]);
  function submit(event: SubmitEvent) {
    event.preventDefault();
    send(typed.trim()).then((done) => setOutcome([done]), (problem) => setOutcome(["", problem]));
  }
  const kind = mail ? { type: "email", maxLength: 254 } as const : { type: "text", maxLength: 40 } as const;
  return (
    <form onSubmit={submit}>
      <div class="copy">
        <label>
          {label}
          <input
            {...kind}
            required
            value={typed}
            placeholder={placeholder}
            onInput={(event) => (setTyped(event.currentTarget.value), setOutcome([]))}
          />
        </label>
        <button type="submit" disabled={Boolean(done)}>{action}</button>
      </div>
      {done && <p role="status">{done}</p>}
      <Alert problem={problem} />
    </form>
  );
}

type LinkProps = { title: string; made: NewLink; close: () => void; children: ComponentChildren };

export function LinkDialog({ title, made, close, children }: LinkProps) {
  useEffect(() => {
    const timer = made.seconds ? setTimeout(close, made.seconds * 1000) : undefined;
    return () => clearTimeout(timer);
  }, [made]);
  return (
    <Dialog title={title} onClose={close}>
      <img class="qr-code" src={made.qr_code} alt="The link as a QR code" />
      <Copy label="The link" text={made.link} />
      {children}
    </Dialog>
  );
}

/** The host notes a visit every few minutes. */
export function lastSeen(seconds: number) {
  if (Date.now() / 1000 - seconds < 600) return "just now";
  return new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
