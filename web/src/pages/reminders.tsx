/** How a player is told that it is their move. */
import { useState } from "preact/hooks";
import { call, Problem } from "../api.ts";
import type { Lobby, Reminding } from "../api.gen.ts";
import { canNotify, notifying, setNotifying } from "../attention.ts";
import { me } from "../player.ts";
import { Alert, Dialog, useLoaded } from "../ui/parts.tsx";

export function Reminders({ lobby }: { lobby: Lobby }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="link" onClick={() => setOpen(true)}>Notifications</button>
      {open && (
        <Dialog title="When it is your move" onClose={() => setOpen(false)}>
          <p class="muted">The tab's title always shows it. You can also be told in these ways.</p>
          <InBrowser />
          {lobby.mail && me.value && <ByMail />}
        </Dialog>
      )}
    </>
  );
}

function InBrowser() {
  const [problem, setProblem] = useState<Problem>();
  async function choose(wanted: boolean) {
    const blocked = new Problem("your browser blocks this site's notifications; allow them in its settings");
    setProblem(await setNotifying(wanted) ? undefined : blocked);
  }
  return (
    <>
      <label class="check">
        <input
          type="checkbox"
          disabled={!canNotify}
          checked={notifying.value}
          onChange={(event) => choose(event.currentTarget.checked)}
        />
        <span>
          A notification from this browser{" "}
          <small>
            {canNotify
              ? "While a tab of this site is open."
              : "This browser offers none here. They need HTTPS."}
          </small>
        </span>
      </label>
      <Alert problem={problem} />
    </>
  );
}

function ByMail() {
  const [chosen, choose] = useState<boolean>();
  const body = chosen === undefined ? undefined : { wanted: chosen };
  const [mail, problem] = useLoaded(() => call<Reminding>("me/reminders", undefined, body), [chosen]);
  return (
    <>
      {mail && (
        <label class="check">
          <input
            type="checkbox"
            disabled={!mail.address}
            checked={Boolean(mail.address) && (chosen ?? mail.wanted)}
            onChange={(event) => choose(event.currentTarget.checked)}
          />
          <span>
            Mail {mail.address
              ? (
                <small>
                  To {mail.address}, when you have been wanted for a few minutes and are not here.
                </small>
              )
              : (
                <small>
                  First give your address on <a href="#/me">your profile</a>.
                </small>
              )}
          </span>
        </label>
      )}
      <Alert problem={problem} />
    </>
  );
}
