/** A game's options, as fields to set and as terms to read. */
import type { Setting } from "../api.gen.ts";
import { capital } from "../words.ts";

/** A game lists first the options that matter most. The others are shown when asked for, or changed. */
export const LEADING = 2;

export const termsOf = (settings: Setting[], options: Record<string, unknown>) =>
  settings.filter((setting, index) => index < LEADING || options[setting.name] !== setting.default)
    .map(({ name, title }) => {
      const value = options[name];
      return `${title}: ${typeof value === "boolean" ? (value ? "yes" : "no") : capital(String(value))}`;
    });

/** What is wrong with a number as it has been typed so far, if anything. */
export function faultOf({ title, least, most, ...setting }: Setting, value: unknown) {
  if (typeof setting.default !== "number" || typeof value !== "string") return;
  const number = /^\s*-?\d+\s*$/.test(value) ? Number(value) : NaN;
  if (number >= (least ?? -Infinity) && number <= (most ?? Infinity)) return;
  return `“${title}” needs a whole number${least === null ? "" : ` from ${least}`}${
    most === null ? "" : ` up to ${most}`
  }.`;
}

export function SettingField(
  { setting, value, set }: { setting: Setting; value: unknown; set: (value: unknown) => void },
) {
  const { title, description, choices } = setting;
  const help = description && <small>{description}</small>;
  if (typeof setting.default === "boolean") {
    return (
      <label class="check">
        <input
          type="checkbox"
          checked={Boolean(value)}
          onChange={(event) => set(event.currentTarget.checked)}
        />
        <span>{title} {help}</span>
      </label>
    );
  }
  return (
    <label>
      {title}
      {choices.length
        ? (
          <select value={String(value)} onChange={(event) => set(choices[event.currentTarget.selectedIndex])}>
            {choices.map(String).map((choice) => (
              <option key={choice} value={choice}>{capital(choice)}</option>
            ))}
          </select>
        )
        : (
          <input
            value={String(value)}
            inputMode={typeof setting.default === "number" ? "numeric" : "text"}
            aria-invalid={Boolean(faultOf(setting, value))}
            onInput={(event) => set(event.currentTarget.value)}
          />
        )}
      {help}
    </label>
  );
}
