/** The organiser's and the deputy's console. */
import { useState } from "preact/hooks";
import type { Lobby } from "../../api.gen.ts";
import { Field, fieldsOf } from "../../shell/fields.tsx";
import { Copy, Reach } from "../../shell/links.tsx";
import { Alert, Dialog } from "../../shell/parts.tsx";
import { capital } from "../../words.ts";
import { briefingOf, describe, type Props, useOrders } from "./orders.ts";
import type { Console, Place } from "./types.gen.ts";

export function Scores(props: Props) {
  const { problem, order } = useOrders(props), { sorties } = briefingOf(props.report);
  return sorties.length === 0 ? null : (
    <section aria-label="Scores">
      <h2>
        Scores <small>sealed until all are in</small>
      </h2>
      {sorties.map(({ pilot, craft, entry }) => (
        <div key={pilot} class="sortie" role="group" aria-label={pilot}>
          <p class={entry?.status === "held" ? "alert" : ""}>
            <b>{pilot}</b>, {craft}. {entry ? describe(entry) : "No file yet."}
          </p>
          <div class="row">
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
            <form
              class="copy short"
              onSubmit={(event) =>
                order(`enter ${pilot}: ${fieldsOf(event).score}`)}
            >
              <input aria-label="Score" placeholder="Score" name="score" inputMode="numeric" required />
              <button type="submit">{entry ? "Correct it" : "Enter"}</button>
            </form>
          </div>
        </div>
      ))}
      <Alert problem={problem} />
    </section>
  );
}

export function Chasing({ desk, ...props }: Props & { desk: Console }) {
  const { said, problem, order } = useOrders(props);
  const late = desk.places.filter((place) => place.holding_up).map(({ name }) => name);
  return (
    <section aria-label="Console">
      <h2>Holding things up: {late.join(", ") || "a secret pilot"}</h2>
      {desk.mail_fault && (
        <p class="alert">The mailbox cannot be reached. Notices are kept, and deadlines are on hold.</p>
      )}
      <Copy label="A notice without secrets, ready to paste" text={desk.notice} />
      <form class="copy short" onSubmit={(event) => order(`extend ${fieldsOf(event).hours}`)}>
        <Field label="More hours" name="hours" defaultValue="24" inputMode="decimal" required />
        <button type="submit">Extend the deadline</button>
      </form>
      {said && <p class="notice" role="status">{said}</p>}
      <Alert problem={problem} />
    </section>
  );
}

export function People({ desk, lobby, ...props }: Props & { desk: Console; lobby: Lobby }) {
  const [managed, manage] = useState<number>();
  return (
    <section aria-label="People">
      <h2>People and links</h2>
      <Copy label="Your own link. Keep a copy, and keep it to yourself" text={desk.own_link} />
      {desk.places.some(({ invite }) => invite) && (
        <p>Send each invite to its owner alone. It works once, and then shows their side's secrets.</p>
      )}
      <Reach lobby={lobby} />
      {desk.places.map((place) => (
        <div key={place.number} class="place" role="group" aria-label={place.name}>
          <div>
            <b class={place.seat}>{place.name}</b> {place.holding_up && <span class="badge">wanted</span>}
            <br />
            <small>{standing(place)}</small>
          </div>
          {place.invite && <Copy label="Invite" text={place.invite} />}
          {place.in_your_care && <button type="button" onClick={() => manage(place.number)}>Change…</button>}
        </div>
      ))}
      <small>This table's id, for a chat channel in host.toml: {props.link.id}</small>
      {managed !== undefined && (
        <Manage
          {...props}
          place={desk.places[managed]}
          close={() => manage(undefined)}
        />
      )}
    </section>
  );
}

const standing = ({ seat, duty, mail, joined }: Place) =>
  [capital(`${seat} ${duty}`.trim()), mail && `mail ${mail}`, joined && "joined"].filter(Boolean).join(" · ");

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
        <h3>Or change the address, or the person</h3>
        <Field label="Name" name="name" defaultValue={place.name} maxLength={60} required />
        <Field label="Address (optional)" name="address" type="email" defaultValue={place.address} />
        <Alert problem={problem} />
        <div class="row">
          <button type="submit">Change</button>
        </div>
      </form>
    </Dialog>
  );
}
