/** Where a player is signed in: adding a device, and signing devices out. */
import { useEffect, useState } from "preact/hooks";
import { call, type Problem } from "../../api.ts";
import type { Device, Lobby, NewLink, Profile } from "../../api.gen.ts";
import { leaveDevice, me } from "../../player.ts";
import { Reach } from "../../shell/links.tsx";
import { Confirm } from "../../ui/confirm.tsx";
import { Alert } from "../../ui/parts.tsx";
import { lastSeen, LinkDialog, Panel } from "./parts.tsx";

export type Props = { lobby: Lobby; profile: Profile; changed: () => void };

export function Devices({ lobby, profile, changed }: Props) {
  const [made, setMade] = useState<NewLink>();
  const [leaving, setLeaving] = useState<Device[]>();
  const [problem, setProblem] = useState<Problem>();
  const { devices } = profile, others = devices.filter((device) => !device.this);
  // The link is shown until the other device has used it.
  useEffect(() => setMade(undefined), [devices.length]);
  useEffect(() => {
    const timer = made && setInterval(changed, 2000);
    return () => clearInterval(timer);
  }, [made]);

  const here = leaving?.[0].this, lastWayIn = !me.value?.recoverable;
  const signOut = () =>
    call("me/sign-out", undefined, { devices: leaving!.map(({ id }) => id) }).then(
      here ? leaveDevice : changed,
    );
  return (
    <Panel title="Devices">
      <ul class="profile-list">
        {devices.map((device) => (
          <li key={device.id}>
            <span>
              {device.label}
              <small>{device.this ? "This device" : `Last used ${lastSeen(device.seen)}`}</small>
            </span>
            <button type="button" onClick={() => setLeaving([device])}>Sign out</button>
          </li>
        ))}
      </ul>
      <div class="row">
        <button
          type="button"
          class="primary"
          onClick={() => call<NewLink>("me/device-link", undefined, {}).then(setMade, setProblem)}
        >
          Add a device
        </button>
        {others.length > 1 && (
          <button type="button" onClick={() => setLeaving(others)}>Sign out all others</button>
        )}
      </div>
      <Alert problem={problem} />
      {made && (
        <LinkDialog title="Add a device" made={made} close={() => setMade(undefined)}>
          <p>
            Scan the code, or open the link, on your other device. It works once, within ten minutes. Whoever
            uses it becomes you, so give it to nobody.
          </p>
          <Reach lobby={lobby} />
        </LinkDialog>
      )}
      {leaving && (
        <Confirm
          title={`Sign out ${here ? "this device" : leaving.length > 1 ? "all others" : leaving[0].label}?`}
          yes={here && lastWayIn ? "Sign out, and lose my profile" : "Yes, sign out"}
          act={signOut}
          close={() => setLeaving(undefined)}
        >
          {here && lastWayIn
            ? (
              <p class="alert">
                This device is your only way in. To keep your games and library, cancel and first make a
                recovery link.
              </p>
            )
            : (
              <p>
                Your games and library stay in your profile. {here
                  ? "This browser forgets them, and any other links that it holds."
                  : "If a device is in a stranger's hands, make a new recovery link too."}
              </p>
            )}
        </Confirm>
      )}
    </Panel>
  );
}
