/** Setting up a "what if" on a plan of the table. The host says whether each change can stand. */
import { useState } from "preact/hooks";
import { capital } from "../../words.ts";
import type { EditorProps } from "../index.ts";
import { cardOf, COLOURS, standing } from "./sides.ts";
import type { Figure, Stock, View } from "./types.gen.ts";

export function Editor({ view, stock, onChange }: EditorProps<View>) {
  const { seats, size, case: raised, mode } = view.layout!,
    names = Object.keys((stock[seats[0]] as Stock).cards);
  const [side, setSide] = useState(seats[0]), [name, setName] = useState(names[0]);
  const [picked, pick] = useState<string | null>(null), figure = view.figures[picked ?? ""];

  function change(figures: Record<string, Partial<Figure>>, more: Partial<View> = {}) {
    const { layout: _, ...position } = { ...view, ...more };
    const bearer = figures[position.bearer]?.zone === "play" ? position.bearer : "";
    onChange({ ...position, figures, bearer, round: view.round || 1, pending: [], result: null });
  }
  const edit = (fields: Partial<Figure>) =>
    change({ ...view.figures, [figure.id]: { ...figure, ...fields } });
  function put(event: MouseEvent) {
    const plan = (event.currentTarget as SVGElement).getBoundingClientRect(),
      tix = (share: number) => +(share * size).toFixed(1);
    const at: [number, number] = [
      tix((event.clientX - plan.left) / plan.width),
      tix((plan.bottom - event.clientY) / plan.height),
    ];
    if (figure) return edit({ at, zone: "play" });
    let number = 1;
    while (`${capital(side[0])}${number}` in view.figures) number++;
    change({ ...view.figures, [`${capital(side[0])}${number}`]: { name, at } });
  }
  const select = (label: string, value: string, values: string[], set: (value: string) => void) => (
    <label>
      {label}
      <select value={value} onChange={(event) => set(event.currentTarget.value)}>
        {values.map((one) => <option key={one} value={one}>{capital(one)}</option>)}
      </select>
    </label>
  );
  const toggle = (label: string, on: boolean, act: () => void) => (
    <button type="button" key={label} aria-pressed={on} onClick={act}>{label}</button>
  );
  const zones = ["play", ...mode === "flag" ? ["reserve"] : ["backup", "defeated"], "eliminated"];
  return (
    <div class="atx-editor">
      <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label="Plan of the table">
        <rect width={size} height={size} fill="#5b7a68" onClick={put} />
        {raised && (
          <rect
            x={size / 2 - raised[0]}
            y={size / 2 - raised[0]}
            width={2 * raised[0]}
            height={2 * raised[0]}
            fill="#7c8594"
            pointer-events="none"
          />
        )}
        {standing(view).map((one) => (
          <g
            key={one.id}
            transform={`translate(${one.at[0]} ${size - one.at[1]})`}
            onClick={() => pick(one.id === picked ? null : one.id)}
          >
            <title>{one.name}</title>
            <circle
              r={cardOf(view, one).build.base}
              fill={COLOURS[one.side]}
              stroke="#ffd35c"
              stroke-width={one.id === picked ? 0.25 : 0}
            />
            <text y="0.3" font-size="0.8" text-anchor="middle" fill="#fff">{one.id}</text>
          </g>
        ))}
      </svg>
      <div class="form">
        {select("Whose turn", view.turn, seats, (turn) => change(view.figures, { turn }))}
        <p>
          {figure
            ? `Choose a place on the plan for ${figure.id}.`
            : "Choose a place on the plan for this figure, or a figure to change it."}
        </p>
        {figure
          ? (
            <>
              {select("State", figure.zone, zones, (zone) => edit({ zone: zone as Figure["zone"] }))}
              <div class="row">
                {toggle("Stunned", figure.stunned > 0, () => edit({ stunned: figure.stunned ? 0 : 1 }))}
                {toggle("Evading", figure.evading > 0, () => edit({ evading: figure.evading ? 0 : 1 }))}
                {mode === "flag" && toggle("Has the flag", view.bearer === picked, () =>
                  change(view.figures, { bearer: view.bearer === picked ? "" : figure.id }))}
                <button
                  type="button"
                  onClick={() =>
                    change(Object.fromEntries(
                      Object.entries(view.figures).filter(([id]) =>
                        id !== picked
                      ),
                    ))}
                >
                  Remove
                </button>
              </div>
            </>
          )
          : <>{select("Side", side, seats, setSide)} {select("Figure", name, names, setName)}</>}
        <div class="row">
          {Object.values(view.figures).map(({ id, name }) =>
            toggle(`${id} ${name}`, id === picked, () => pick(id === picked ? null : id))
          )}
        </div>
      </div>
    </div>
  );
}
