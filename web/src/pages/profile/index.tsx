/** The player's own page or, for a browser with no profile, the ways to sign in. */
import { useState } from "preact/hooks";
import { call } from "../../api.ts";
import type { Lobby, Me, Profile } from "../../api.gen.ts";
import { leaveDevice, me, refreshPlayer, rename } from "../../player.ts";
import { Confirm } from "../../ui/confirm.tsx";
import { Header, Pending, useLoaded } from "../../ui/parts.tsx";
import { Devices } from "./devices.tsx";
import { LineForm, Panel } from "./parts.tsx";
import { Recovery } from "./recovery.tsx";

export default function ProfilePage({ lobby }: { lobby: Lobby }) {
  return me.value ? <Own lobby={lobby} player={me.value} /> : <SignedOut lobby={lobby} />;
}

function Own({ lobby, player }: { lobby: Lobby; player: Me }) {
  const [changes, setChanges] = useState(0);
  const [profile, problem] = useLoaded(() => refreshPlayer().then(() => call<Profile>("me/profile")), [
    changes,
  ]);
  if (!profile) return <Pending problem={problem} />;
  const shared = { lobby, profile, changed: () => setChanges((count) => count + 1) };
  return (
    <>
      <Header />
      <main class="page narrow form profile">
        <h1>
          <bdi>{player.name}</bdi>
        </h1>
        <Panel title="Name">
          <LineForm
            label="What others see"
            action="Save"
            value={player.named ? player.name : ""}
            placeholder="Choose a name"
            send={(name) => rename(name).then(() => "Saved.")}
          />
        </Panel>
        <Devices {...shared} />
        <Recovery {...shared} />
        <Data player={player} />
      </main>
    </>
  );
}

function Data({ player }: { player: Me }) {
  const [typed, setTyped] = useState<string>();
  return (
    <Panel title="Your data">
      <p>Your games, library, ratings and everything else that this host keeps for you.</p>
      <div class="row">
        <a class="button" href="api/me/download" download>Download it all</a>
        <button type="button" onClick={() => setTyped("")}>Delete it all…</button>
      </div>
      {typed !== undefined && (
        <Confirm
          title="Delete your profile?"
          yes="Delete it for good"
          disabled={!typed.trim()}
          act={() => call("me/deletion", undefined, { name: typed }).then(leaveDevice)}
          close={() => setTyped(undefined)}
        >
          <p>
            Your library, ratings and games against bots go for good. You resign your games against people,
            who keep them without your name or your chat.
          </p>
          <label>
            To confirm, type <bdi>{player.name}</bdi>
            <input maxLength={40} value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
          </label>
        </Confirm>
      )}
    </Panel>
  );
}

function SignedOut({ lobby }: { lobby: Lobby }) {
  return (
    <>
      <Header />
      <main class="page narrow form">
        <h1>{lobby.closed ? "This host is for invited people" : "Sign in"}</h1>
        <Panel title="Played here before?">
          <p>
            On a device where you are signed in, choose your name at the top, and then{" "}
            <b>Add a device</b>. Or open the recovery link that you saved.
          </p>
          {lobby.mail && (
            <LineForm
              mail
              label="Or your mail address"
              action="Mail me a link"
              send={(address) =>
                call("sign-in/mail", undefined, { address })
                  .then(() => "If a profile has that address, a link is on its way. It works for an hour.")}
            />
          )}
        </Panel>
        <Panel title="New here?">
          {lobby.closed ? <p>Ask whoever runs this host for an invitation.</p> : (
            <>
              <p>
                There is no need to sign up: <a href="#/">start a game</a>, and you have a profile.
              </p>
              <LineForm
                label="Or choose your name first"
                action="Save"
                send={(name) => rename(name).then(() => "Saved.")}
              />
            </>
          )}
        </Panel>
      </main>
    </>
  );
}
