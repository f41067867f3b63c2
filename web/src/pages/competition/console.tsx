/** The organiser's and the deputy's console. */
import { useState } from "preact/hooks";
import { call } from "../../api.ts";
import { Alert, CopyLink, Dialog, useLoaded } from "../../shell/parts.tsx";
import { capital } from "../../words.ts";
import { Field, fieldsOf } from "../../shell/fields.tsx";
import { briefingOf, describe, type Props, useOrders } from "./tasks.tsx";
import type { Console, Place } from "./types.gen.ts";

export function OfficialsConsole(props: Props) {
  const { link, report } = props;
  const [desk] = useLoaded(() => call<Console>(`tables/${link.id}/console`, link.token), [report]);
  const { problem, order } = useOrders(props);
  const [managed, manage] = useState<number>();
  if (!desk) return null;
  const late = desk.places.filter((place) => place.holding_up), invited = desk.places.filter((p) => p.invite);
  return (
    <>
      {!report.result && (
        <section aria-label="Console">
          <h2>Holding things up: {late.map(({ name }) => name).join(", ") || "nobody whom you may know"}</h2>
          {desk.mail_fault && (
            <p class="alert">The mailbox cannot be reached. Notices are kept, and deadlines are on hold.</p>
          )}
          <CopyLink label="A notice without secrets, ready to paste" link={desk.notice} />
          <form class="copy short" onSubmit={(event) => order(`extend ${fieldsOf(event).hours}`)}>
            <Field label="More hours" name="hours" defaultValue="24" inputMode="decimal" required />
            <button type="submit">Extend the deadline</button>
          </form>
          {briefingOf(report).sorties.map(({ pilot, craft, entry }) => (
            <div key={pilot} class="sortie" role="group" aria-label={pilot}>
              <p class={entry?.status === "held" ? "alert" : ""}>
                <b>{pilot}</b>, {craft}. {entry ? describe(entry) : "No file yet."}
              </p>
              <form
                class="copy short"
                onSubmit={(event) =>
                  order(`enter ${pilot}: ${fieldsOf(event).score}`)}
              >
                {entry?.status === "held" && (
                  <button
                    type="button"
                    class="primary"
                    onClick={() => order(`accept ${pilot}`)}
                  >
                    Accept
                  </button>
                )}
                {entry && entry.status !== "rejected" && (
                  <button
                    type="button"
                    onClick={() => order(`reject ${pilot}`)}
                  >
                    Reject
                  </button>
                )}
                <Field label="Score" name="score" inputMode="numeric" required />
                <button type="submit">{entry ? "Correct" : "Enter"}</button>
              </form>
            </div>
          ))}
          <Alert problem={problem} />
        </section>
      )}
      <section aria-label="People">
        <h2>People</h2>
        {invited.length > 0 && (
          <p class="muted">
            Send each invite to its owner alone. It works once, and then shows their side's secrets.
          </p>
        )}
        {desk.places.map((place) => (
          <div key={place.number} class="place" role="group" aria-label={place.name}>
            <div>
              <b class={place.seat}>{place.name}</b> {place.holding_up && <span class="badge">wanted</span>}
              <br />
              <small>
                {[`${capital(place.seat)} ${place.duty}`, place.mail && `mail ${place.mail}`].filter(Boolean)
                  .join(" · ")}
                {place.joined && " · joined"}
              </small>
            </div>
            {place.invite && <CopyLink key={place.invite} label="Invite" link={place.invite} />}
            {place.in_your_care && (
              <button
                type="button"
                onClick={() => manage(place.number)}
              >
                Change…
              </button>
            )}
          </div>
        ))}
        <CopyLink label="Your own link. Keep a copy, and keep it to yourself" link={desk.own_link} />
        <small>This table's id, for a chat channel in host.toml: {link.id}</small>
      </section>
      {managed !== undefined && (
        <Manage
          {...props}
          place={desk.places[managed]}
          close={() => manage(undefined)}
        />
      )}
    </>
  );
}

function Manage({ place, close, ...props }: Props & { place: Place; close: () => void }) {
  const { problem, send } = useOrders(props);
  const act = (what: string, body: object) =>
    send(`places/${place.number}/${what}`, body).then((done) => done && close());
  return (
    <Dialog title={place.name} onClose={close}>
      <form class="form" onSubmit={(event) => act("person", fieldsOf(event))}>
        <p>Either change cancels the old links and mails, is announced, and stays on the record.</p>
        <div class="row">
          <button type="button" onClick={() => act("link", {})}>Reissue a lost link</button>
        </div>
        <h3>Or give this place to someone else</h3>
        <Field label="Name" name="name" defaultValue={place.name} maxLength={60} required />
        <Field label="Address (optional)" name="address" type="email" defaultValue={place.address} />
        <Alert problem={problem} />
        <div class="row">
          <button type="submit">Replace</button>
        </div>
      </form>
    </Dialog>
  );
}
