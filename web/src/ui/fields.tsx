/** Plain forms, read when they are sent. */
import type { ComponentProps } from "preact";

/** The browser is told not to remember what is typed, or it would suggest a sealed score to the next player. */
export function Field({ label, ...input }: { label: string } & ComponentProps<"input">) {
  return (
    <label>
      {label} <input autocomplete={input.type === "email" ? "email" : "off"} {...input} />
    </label>
  );
}

export function fieldsOf(event: SubmitEvent) {
  event.preventDefault();
  return Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement)) as Record<string, string>;
}
