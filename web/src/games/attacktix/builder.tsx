/** Building a squad by taps, and writing a figure of one's own into a pack. */
import { useEffect, useRef, useState } from "preact/hooks";
import { saveFile } from "../../api.ts";
import { Counter, Field, fieldsOf } from "../../shell/fields.tsx";
import type { BuilderProps } from "../index.ts";
import { FigureCard } from "./panels.tsx";
import type { Stock } from "./types.gen.ts";

type Counts = Record<string, number>;
type Squad = { squad: Counts; backups: Counts };

const lines = (counts: Counts) =>
  Object.entries(counts).filter(([, count]) => count > 0).map(([name, count]) => `${count} ${name}`);

export function Builder({ text, report, stock: given, onChange }: BuilderProps) {
  const stock = given as Stock, [words, setWords] = useState("");
  // The host's check lags behind quick taps, so what was last written here is trusted while it stands.
  const written = useRef<{ text: string; lists: Squad } | null>(null);
  const first = useRef(new Set<string>()); // the squad's own figures, but no row moves under a finger
  useEffect(() => void import("./stage.ts"), []); // fetched while the player chooses
  let lists: Squad = { squad: {}, backups: {} };
  if (written.current?.text === text) lists = written.current.lists;
  else {
    first.current = new Set(report?.entries.map(({ name }) => name));
    for (const { name, count, note } of report?.entries ?? []) {
      const counts = note === "backup" ? lists.backups : lists.squad;
      counts[name] = (counts[name] ?? 0) + count;
    }
  }
  function change(list: keyof Squad, name: string, by: number) {
    const next = { ...lists, [list]: { ...lists[list], [name]: (lists[list][name] ?? 0) + by } };
    const spare = lines(next.backups);
    written.current = {
      text: [...lines(next.squad), ...spare.length ? ["", "Backups", ...spare] : []].join("\n"),
      lists: next,
    };
    onChange(written.current.text);
  }
  const meter = (label: string, counts: Counts, most: number) => {
    const points = Object.entries(counts).reduce(
      (sum, [name, n]) => sum + n * (stock.cards[name]?.model.points ?? 0),
      0,
    );
    return most > 0 && (
      <label>
        {label}: {points} of {most} points <progress value={points} max={most} />
      </label>
    );
  };
  const counter = (list: keyof Squad, name: string) => (
    <Counter
      name={name}
      count={lists[list][name] ?? 0}
      where={list}
      add={(by) => change(list, name, by)}
    />
  );
  const found = Object.entries(stock.cards).filter(([name, { model, power }]) =>
    `${name} ${model.class} ${model.affiliation} ${model.weapon} ${power}`.toLowerCase().includes(
      words.toLowerCase(),
    )
  ).sort(([a], [b]) => Number(first.current.has(b)) - Number(first.current.has(a)));
  return (
    <div class="atx-builder">
      <div class="row">
        {meter("Squad", lists.squad, stock.points)} {meter("Backups", lists.backups, stock.backups)}
      </div>
      <input
        type="search"
        aria-label="Find a figure"
        placeholder="Find a name, class, weapon or power"
        onInput={(e) => setWords(e.currentTarget.value)}
      />
      <ul>
        {found.map(([name, card]) => (
          <li key={name} class={lists.squad[name] || lists.backups[name] ? "chosen" : ""}>
            <FigureCard name={name} card={card} powers={stock.powered} />
            <div>{counter("squad", name)} {stock.backups > 0 && counter("backups", name)}</div>
          </li>
        ))}
      </ul>
      <OwnFigure stock={stock} />
    </div>
  );
}

function OwnFigure({ stock }: { stock: Stock }) {
  function save(event: SubmitEvent) {
    const { name, on, ...typed } = fieldsOf(event);
    const values = Object.entries(typed).filter(([, value]) => value)
      .map(([key, value]) =>
        `${key} = ${["points", "speed", "whites"].includes(key) ? +value : JSON.stringify(value)}`
      );
    const labels = JSON.stringify(on.split(",").map((label) => label.trim()).filter(Boolean));
    saveFile(
      `${name}.toml`,
      ['game = "attacktix"', "", `[figures.${JSON.stringify(name)}]`, ...values, `on = ${labels}`, ""].join(
        "\n",
      ),
    );
  }
  const text = (label: string, name: string, more = {}) => (
    <Field label={label} name={name} maxLength={60} {...more} />
  );
  const number = (label: string, name: string, min: number, max: number, step = 1) =>
    text(label, name, { type: "number", required: true, min, max, step });
  const choice = (label: string, name: string, values: string[]) => (
    <label>
      {label}
      <select name={name}>
        {values.map((value) => <option key={value} value={value}>{value || "none"}</option>)}
      </select>
    </label>
  );
  return (
    <details>
      <summary>Add a figure that you own</summary>
      <p class="small">
        Copy its base into this form. Then choose the file under “Use your own pack” at a new table.
      </p>
      <form onSubmit={save}>
        {text("Name", "name", { required: true })}
        {number("Points", "points", 10, 500, 10)}
        {number("Speed", "speed", 1, 20)}
        {choice("Class", "class", ["Trooper", "Warrior", "Leader", "Captain", "Specialist", "Mega"])}
        {text("Affiliation", "affiliation")}
        {choice("Build", "build", stock.builds)}
        {choice("Weapon", "weapon", [...stock.weapons, ""])}
        {choice("Power", "power", ["", ...stock.powers])}
        {text("Whom the power names", "on")}
        {number("White slots, of 26", "whites", 0, 25)}
        <button type="submit">Save as a pack</button>
      </form>
    </details>
  );
}
