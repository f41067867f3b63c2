/** The player's name, in a form that goes on to call `ensurePlayer`. */
import { useEffect } from "preact/hooks";
import { me, typedName } from "../player.ts";

export function NameField() {
  useEffect(() => () => void (typedName.value = ""), []);
  return (
    <label>
      Your name (optional)
      <input
        maxLength={40}
        autocomplete="nickname"
        defaultValue={me.value?.named ? me.value.name : ""}
        placeholder={me.value?.name}
        onInput={(event) => typedName.value = event.currentTarget.value}
      />
    </label>
  );
}
