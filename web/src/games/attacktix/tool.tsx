/** The form in which a player copies out a figure of their own. The host checks it as it is typed. */
import type { ComponentChildren } from "preact";
import { call } from "../../api.ts";
import type { Draft } from "../../library/draft.ts";
import { Findings } from "../../library/findings.tsx";
import type { Item } from "../../library/types.gen.ts";
import { Alert, useLoaded } from "../../ui/parts.tsx";
import { capital } from "../../words.ts";
import { FigureCard } from "./panels.tsx";
import type { Card, FigureForm, FormChoices } from "./types.gen.ts";
import "./table.css";
import "./tool.css";

type Pack = Record<"builds" | "weapons", Record<string, unknown>>;
type Key = keyof FigureForm;

const choicesOf = (game: string) => call<FormChoices>(`games/${game}/tool`, undefined, {});

export const blank = async (game: string) => JSON.stringify((await choicesOf(game)).blank);

export function Preview({ item: { name, reading } }: { item: Item }) {
  return reading.preview
    ? (
      <section class="atx-made" aria-label="Your figure">
        <FigureCard name={name} card={reading.preview as Card} powers />
        <Findings reading={reading} />
      </section>
    )
    : <Findings reading={reading} />;
}

export function Tool({ draft }: { draft: Draft }) {
  const { game, text } = draft.work.value, saved = draft.saved.value;
  const [loaded, problem] = useLoaded(
    () => Promise.all([choicesOf(game), call<Pack>("pack", undefined, { game })]),
    [],
  );
  if (!loaded) return <Alert problem={problem} />;
  const [choices, pack] = loaded, form: FigureForm = { ...choices.blank, ...JSON.parse(text) };
  const set = (key: Key, value: string | boolean) =>
    draft.change({ text: JSON.stringify({ ...form, [key]: value }) });
  const faulty = (key: Key) => saved?.reading.problems.some(({ at }) => at === key);
  const labelled = (label: string, help: string, control: ComponentChildren) => (
    <label>{label} {control} {help && <small>{help}</small>}</label>
  );
  const input = (label: string, key: Key, help = "", more = {}) =>
    labelled(
      label,
      help,
      <input
        autocomplete="off"
        maxLength={250}
        aria-invalid={faulty(key)}
        value={String(form[key])}
        onInput={(event) => set(key, event.currentTarget.value)}
        {...more}
      />,
    );
  const number = (label: string, key: Key, help = "") => input(label, key, help, { inputMode: "numeric" });
  const choice = (label: string, key: Key, values: string[], help = "") =>
    labelled(
      label,
      help,
      <select value={String(form[key])} onChange={(event) => set(key, event.currentTarget.value)}>
        {values.map((value) => <option key={value} value={value}>{capital(value || "none")}</option>)}
      </select>,
    );
  const tick = (label: string, key: "flies" | "printed") => (
    <label class="check">
      <input type="checkbox" checked={form[key]} onChange={() => set(key, !form[key])} /> {label}
    </label>
  );
  return (
    <div class="atx-tool">
      <div class="form">
        <fieldset>
          <legend>On its base</legend>
          {number("Points", "points")}
          {number("Speed", "speed")}
          {choice("Class", "class", choices.classes)}
          {input("Affiliation", "affiliation")}
          {choice("Edition", "edition", choices.editions)}
          {input("Name on the base", "label", "If it differs from the name above.")}
        </fieldset>
        <fieldset>
          <legend>Special power</legend>
          {choice("Power", "power", ["", ...choices.powers])}
          {form.power && (
            <>
              {input("Whom it names", "on", "Names, classes or affiliations, with commas. Empty for any.")}
              {number("Count", "count", "How many figures it acts on.")}
              {number("White slots", "whites", "Of the dial's 26. Empty for a house value.")}
            </>
          )}
        </fieldset>
        <fieldset>
          <legend>Special effect</legend>
          {choice("Effect", "effect", ["", ...choices.effects])}
          {form.effect && input("Whom it needs", "needs", "The name, class or affiliation in its text.")}
        </fieldset>
        <fieldset>
          <legend>The toy</legend>
          {choice("Weapon", "weapon", ["", ...Object.keys(pack.weapons).filter((name) => name !== "turret")])}
          {choice("Build", "build", Object.keys(pack.builds), "How hard it is to topple.")}
          {input("Colour", "colour", "", { type: "color" })}
          {tick("It flies", "flies")}
        </fieldset>
        {tick("I copied these values from a real figure. Otherwise they are labelled house.", "printed")}
      </div>
      <aside>
        {saved ? <Preview item={saved} /> : (
          <p class="muted">
            Name your figure and copy out its base. It is then offered in your squads and at your new tables.
          </p>
        )}
      </aside>
    </div>
  );
}
