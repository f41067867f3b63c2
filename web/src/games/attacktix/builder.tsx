/** Building a squad by taps. */
import { useEffect, useState } from "preact/hooks";
import type { Entry } from "../../api.gen.ts";
import { Counter } from "../../ui/fields.tsx";
import { counted, useEntries } from "../../lists/entries.ts";
import { capital } from "../../words.ts";
import type { BuilderProps } from "../index.ts";
import { FigureCard } from "./panels.tsx";
import type { Stock } from "./types.gen.ts";

const NOTES = { squad: "", backups: "backup" };
type Part = keyof typeof NOTES;

const within = (entries: Entry[], part: Part) =>
  entries.filter(({ note }) => (note === NOTES.backups) === (part === "backups"));

export function Builder(props: BuilderProps) {
  const stock = props.stock as Stock, [words, setWords] = useState("");
  const { entries, write, ownFirst } = useEntries(props);
  useEffect(() => void import("./stage.ts"), []); // fetched while the player chooses
  const countOf = (part: Part, name: string) =>
    within(entries, part).reduce((sum, entry) => sum + (entry.name === name ? entry.count : 0), 0);
  function change(part: Part, name: string, by: number) {
    const { note = NOTES[part], count = 0 } = within(entries, part).find((e) => e.name === name) ?? {};
    const next = counted(entries, name, note, count + by);
    const [squad, spare] = (["squad", "backups"] as const).map((each) =>
      within(next, each).map((entry) => `${entry.count} ${entry.name}`)
    );
    write({ text: [...squad, ...spare.length ? ["", "Backups", ...spare] : []].join("\n"), entries: next });
  }
  const meter = (part: Part, most: number) => {
    const points = within(entries, part).reduce(
      (sum, { name, count }) => sum + count * (stock.cards[name]?.model.points ?? 0),
      0,
    );
    return most > 0 && (
      <label>
        {capital(part)}: {points} of {most} points <progress value={points} max={most} />
      </label>
    );
  };
  const counter = (part: Part, name: string) => (
    <Counter
      name={name}
      count={countOf(part, name)}
      where={part}
      add={(by) => change(part, name, by)}
    />
  );
  const found = Object.entries(stock.cards).filter(([name, { model, power }]) =>
    `${name} ${model.class} ${model.affiliation} ${model.weapon} ${power}`.toLowerCase().includes(
      words.toLowerCase(),
    )
  ).sort(([a], [b]) => ownFirst(a, b));
  return (
    <div class="atx-builder">
      <div class="row">
        {meter("squad", stock.points)} {meter("backups", stock.backups)}
      </div>
      <input
        type="search"
        aria-label="Find a figure"
        placeholder="Find a name, class, weapon or power"
        onInput={(e) => setWords(e.currentTarget.value)}
      />
      <ul>
        {found.map(([name, card]) => (
          <li
            key={name}
            class={entries.some((entry) => entry.name === name) ? "chosen" : ""}
          >
            <FigureCard name={name} card={card} powers={stock.powered} />
            <div>{counter("squad", name)} {stock.backups > 0 && counter("backups", name)}</div>
          </li>
        ))}
      </ul>
    </div>
  );
}
