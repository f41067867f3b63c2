/** For the operator: who may come in, and removing a person or a name. */
import { useState } from "preact/hooks";
import { call, type Problem } from "../api.ts";
import type { ListedPlayer, Membership, NewLink } from "../api.gen.ts";
import { Confirm } from "../ui/confirm.tsx";
import { Alert, useLoaded } from "../ui/parts.tsx";
import { lastSeen, LinkDialog, Panel } from "./profile/parts.tsx";

export function OperatorPlayers() {
  const [search, setSearch] = useState("");
  const [changes, setChanges] = useState(0);
  const [invitation, setInvitation] = useState<NewLink>();
  const [chosen, choose] = useState<{ player: ListedPlayer; what: "name" | "person" }>();
  const [problem, setProblem] = useState<Problem>();
  const [found, failure] = useLoaded(
    () => call<Membership>(`operator/players?name=${encodeURIComponent(search)}`),
    [search, changes],
  );
  if (!found) return <Alert problem={failure} />;
  const send = (path: string, body = {}) =>
    call(`operator/${path}`, undefined, body).then(() => setChanges((count) => count + 1));
  const close = () => choose(undefined);
  return (
    <>
      <Panel title="Who may come in">
        <p>
          {found.closed
            ? "This host is closed. Its players stay, and a newcomer needs your invitation. A link to a table still gives that table."
            : "Anyone who can reach this host can play."}
        </p>
        <div class="row">
          {found.closed && (
            <button
              type="button"
              class="primary"
              onClick={() =>
                call<NewLink>("operator/invitations", undefined, {}).then(setInvitation, setProblem)}
            >
              Invite someone
            </button>
          )}
          <button type="button" onClick={() => send("closed", { closed: !found.closed }).catch(setProblem)}>
            {found.closed ? "Open it to anyone" : "Close it to all but invited people"}
          </button>
        </div>
        <Alert problem={problem} />
      </Panel>
      <Panel title={`Players (${found.count.toLocaleString()})`}>
        <label>
          Find by name
          <input type="search" maxLength={40} onInput={(event) => setSearch(event.currentTarget.value)} />
        </label>
        <ul class="profile-list">
          {found.players.map((player) => (
            <li key={player.id}>
              <span>
                <bdi>{player.name}</bdi>
                <small>
                  {player.tables} {player.tables === 1 ? "table" : "tables"}, seen {lastSeen(player.seen)}
                </small>
              </span>
              <button type="button" onClick={() => choose({ player, what: "name" })}>Bar name…</button>
              <button type="button" onClick={() => choose({ player, what: "person" })}>Remove…</button>
            </li>
          ))}
        </ul>
        {search && !found.players.length && <p class="muted">Nobody has such a name.</p>}
      </Panel>
      {found.barred_names.length > 0 && (
        <Panel title="Barred names">
          <ul class="profile-list">
            {found.barred_names.map((name) => (
              <li key={name}>
                <span>{name}</span>
                <button
                  type="button"
                  onClick={() => send("names", { name, allowed: true }).catch(setProblem)}
                >
                  Allow again
                </button>
              </li>
            ))}
          </ul>
        </Panel>
      )}
      {invitation && (
        <LinkDialog
          title="An invitation"
          made={invitation}
          close={() => setInvitation(undefined)}
        >
          <p>It lets one person in, within two weeks.</p>
        </LinkDialog>
      )}
      {chosen?.what === "name" && (
        <Confirm
          title={`Bar the name ${chosen.player.name}?`}
          yes="Yes, bar it"
          act={() => send("names", { name: chosen.player.name })}
          close={close}
        >
          <p>
            They keep their games, under a guest's name. Nobody can take this name, or one that looks like it.
          </p>
        </Confirm>
      )}
      {chosen?.what === "person" && (
        <Confirm
          title={`Remove ${chosen.player.name}?`}
          yes="Yes, remove them"
          act={() => send(`players/${chosen.player.id}/deletion`)}
          close={close}
        >
          <p>
            Their profile, library and chat go for good, and they resign their games. Unless the host is
            closed, they can come back as someone new.
          </p>
        </Confirm>
      )}
    </>
  );
}
