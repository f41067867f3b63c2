/** Setting up a "what if": add cards to any zone, and click one on the table to change or remove it. */
import { useState } from "preact/hooks";
import type { EditorProps } from "../index.ts";
import { Table } from "./table.tsx";
import { type Focus, gearOf, SEATS, type Thing, thingsOf } from "./things.ts";
import type { Stock, View } from "./types.gen.ts";
import "./editor.css";

const ROWS = ["front", "support", "hidden", "hidden_support", "resources"] as const;
const ZONES = [...ROWS, "hand", "pile", "top"] as const;
const STEPS = ["draw", "resource", "recruit", "formation", "attack", "recovery"];

export function Editor({ view, stock, onChange }: EditorProps<View>) {
  const titles = (stock.red as Stock[]).map(({ title }) => title).sort();
  const [card, setCard] = useState(titles[0]);
  const [wanted, setZone] = useState<typeof ZONES[number]>("front");
  const fights = (stock.red as Stock[]).some(({ title, details }) =>
    title === card && details.startsWith("character")
  );
  const zones = fights ? ZONES : ZONES.slice(4), zone = zones.includes(wanted) ? wanted : "hand";
  const [focus, setFocus] = useState<Focus>();
  const find = (position: View) =>
    SEATS.flatMap((seat) => thingsOf(position[seat])).find(({ id }) => id === focus?.id);
  const thing = find(view);

  /** Whatever was pending is dropped, since an edit could make nonsense of it. */
  function edit(change: (position: View) => void) {
    const { red, blue, turn, initiative, primary, step } = structuredClone(view);
    const position = {
      red,
      blue,
      turn,
      initiative,
      primary,
      step: STEPS.includes(step) ? step : "attack",
    } as View;
    change(position);
    if (["draw", "recovery"].includes(position.step)) position.primary = position.initiative;
    onChange(position);
  }
  const toggle = (field: "exhausted" | "stunned" | "up") =>
    edit((position) => find(position)![field] = !thing![field]);
  function remove(position: View) {
    for (const seat of SEATS) {
      const half = position[seat], at = half.hand.indexOf(focus!.card!);
      for (const row of ROWS) half[row] = (half[row] as Thing[]).filter(({ id }) => id !== focus!.id);
      for (const wearer of thingsOf(half)) {
        const [first = null, ...more] = gearOf(wearer).filter(({ id }) => id !== focus!.id);
        [wearer.equipment, wearer.more_equipment] = [first, more];
      }
      if (at >= 0 && focus!.zone === (seat === "red" ? "hand" : "blue hand")) half.hand.splice(at, 1);
    }
    setFocus(undefined);
  }
  const menu = (label: string, value: string, values: readonly string[], set: (value: never) => void) => (
    <label>
      {label}
      <select value={value} onChange={(e) => set(e.currentTarget.value as never)}>
        {values.map((name) => <option key={name} value={name}>{name.replace("_", " ")}</option>)}
      </select>
    </label>
  );
  const button = (label: string, onClick: () => void) => (
    <button type="button" key={label} onClick={onClick}>{label}</button>
  );
  return (
    <div class="vs-editor">
      <div class="row">
        {menu("Card", card, titles, setCard)} {menu("Zone", zone, zones, setZone)}
        {SEATS.map((seat) =>
          button(`Add for ${seat}`, () => edit((position) => position[seat][zone].push(card)))
        )}
      </div>
      <div class="row">
        {menu("Step", STEPS.includes(view.step) ? view.step : "attack", STEPS, (step) =>
          edit((position) =>
            position.step = step
          ))}
        {menu("Whose step", view.primary!, SEATS, (seat) =>
          edit((position) => position.primary = seat))}
        {menu("Initiative", view.initiative, SEATS, (seat) => edit((position) => position.initiative = seat))}
        {SEATS.map((seat) => (
          <label key={seat}>
            Endurance, {seat}
            <input
              type="number"
              value={view[seat].endurance}
              onChange={({ currentTarget: { value } }) =>
                edit((position) => position[seat].endurance = Math.trunc(+value))}
            />
          </label>
        ))}
      </div>
      <div class="row">
        {focus
          ? button("Remove", () => edit(remove))
          : <small>Choose a card on the table to change it.</small>}
        {thing && [
          button(thing.exhausted ? "Ready" : "Exhaust", () => toggle("exhausted")),
          thing.column
            ? button(thing.stunned ? "Recover" : "Stun", () => toggle("stunned"))
            : button("Turn over", () => toggle("up")),
          thing.column > 0 &&
          button("Equip with the chosen card", () => edit((position) => find(position)!.equipment = card)),
          thing.column > 0 && button("Cosmic counter", () =>
            edit((position) => find(position)!.counters = thing.counters.length ? [] : ["cosmic counter"])),
        ]}
      </div>
      <Table
        view={view}
        seat={null}
        players={{}}
        waiting={[]}
        options={[]}
        decision={null}
        cues={[]}
        play={() =>
          Promise.resolve(false)}
        preview={() => Promise.resolve(undefined)}
        onPick={setFocus}
      />
    </div>
  );
}
