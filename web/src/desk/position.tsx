/** Setting up a position: with the game's own editor, its options, or as text. */
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { call, Problem } from "../api.ts";
import type { GameCard } from "../api.gen.ts";
import type { EditorProps } from "../games/index.ts";
import { Field } from "../pages/new_table.tsx";
import { Alert, useLoaded } from "../shell/parts.tsx";
import { type Supposed, supposing } from "./link.ts";

type Props = {
  card: GameCard;
  example: Supposed;
  view: unknown;
  Editor?: ComponentType<EditorProps<unknown>>;
  change: (example: Supposed) => void;
};

export function PositionEditor({ card, example, view, Editor, change }: Props) {
  const { options = {}, pack } = example;
  const [unread, setUnread] = useState<Problem>();
  const [stock] = useLoaded(
    () => Editor && call<Record<string, unknown>>(`games/${card.name}/desk/stock`, undefined, { example }),
    [JSON.stringify(options)],
  );
  const place = (position: unknown) =>
    change(supposing({ options, pack, position: position as Supposed["position"] }));
  function read(event: SubmitEvent) {
    event.preventDefault();
    setUnread(undefined);
    try {
      place(JSON.parse((event.currentTarget as HTMLFormElement).querySelector("textarea")!.value));
    } catch (error) {
      setUnread(new Problem((error as Error).message));
    }
  }
  const text = JSON.stringify(view, null, 1);
  return (
    <>
      {Editor && stock && <Editor view={view} stock={stock} onChange={place} />}
      <div class="page form">
        <details>
          <summary>Start again with other options</summary>
          <div class="form">
            {card.settings.map((setting) => (
              <Field
                key={setting.name}
                setting={setting}
                value={options[setting.name] ?? setting.default}
                set={(value) => change(supposing({ options: { ...options, [setting.name]: value }, pack }))}
              />
            ))}
          </div>
        </details>
        <details open={!Editor}>
          <summary>The position as text</summary>
          <form onSubmit={read}>
            <textarea key={text} aria-label="Position" rows={18} spellcheck={false} defaultValue={text} />
            <Alert problem={unread} />
            <button type="submit">Use this position</button>
          </form>
        </details>
      </div>
    </>
  );
}
