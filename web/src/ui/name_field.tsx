/** Asks for a name until the player has chosen one, in a form that goes on to call `ensurePlayer`. */
import { useEffect, useState } from "preact/hooks";
import { me, typedName } from "../player.ts";

export function NameField() {
  useEffect(() => () => void (typedName.value = ""), []);
  const [named] = useState(me.value?.named);
  return named ? null : (
    <label>
      Your name (optional)
      <input
        maxLength={40}
        autocomplete="nickname"
        placeholder={me.value?.name}
        onInput={(event) => typedName.value = event.currentTarget.value}
      />
    </label>
  );
}
