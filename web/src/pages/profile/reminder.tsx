/** For a player who would lose everything with this browser's cookies. */
import { useState } from "preact/hooks";
import { me } from "../../player.ts";

export function RecoveryReminder() {
  // Decided once, so that the page does not move when a tap on it makes the profile.
  const [shown] = useState(me.value?.recoverable === false);
  return (
    <p class="muted small" hidden={!shown}>
      Only this browser can reach your games. <a href="#/me">Add a device or a recovery link</a> to keep them.
    </p>
  );
}
