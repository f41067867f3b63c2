/** Plain forms, read when they are sent. */
import type { ComponentProps } from "preact";

export function Field({ label, ...input }: { label: string } & ComponentProps<"input">) {
  return (
    <label>
      {label} <input {...input} />
    </label>
  );
}

export function fieldsOf(event: SubmitEvent) {
  event.preventDefault();
  return Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement)) as Record<string, string>;
}
