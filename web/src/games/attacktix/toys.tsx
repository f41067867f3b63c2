/** Beside a real table: pick the attacker, and tap what fell and which windows show white. */
import { useLayoutEffect, useState } from "preact/hooks";
import { InBar } from "../../shell/action_bar.tsx";
import { pointedClass } from "../../ui/pointing.ts";
import { capital } from "../../words.ts";
import type { Props } from "./index.tsx";
import { FigureCard, Queue, Rosters } from "./panels.tsx";
import { cardOf, marksOf, standing } from "./sides.ts";
import type { Figure, Handle } from "./types.gen.ts";

export function Toys(props: Props) {
  const { view, seat, options, decision, play } = props, { powers, seats } = view.layout!;
  const [cause, setCause] = useState<string | null>(null);
  const [fell, setFell] = useState<Record<string, { white?: boolean; by?: string }>>({});
  const [read, setRead] = useState<string | null>(null);
  const [referee, setReferee] = useState("");
  useLayoutEffect(() => {
    setCause(null);
    setFell({});
  }, [decision]);

  const handles = options.flatMap(({ order, data }) => data ? [{ order, ...data as Handle }] : []);
  const attacks = handles.filter(({ verb }) => ["fire", "strike", "turret"].includes(verb));
  const evader = standing(view).find(({ id, evading }) => evading && fell[id]);
  const free = decision !== null && !view.pending.length, accident = cause === "fell";
  const report = Object.entries(fell)
    .map(([id, { white, by }]) => `${id}${by ? ` by ${by}` : ""}${white ? " white" : ""}`);
  function tap({ id }: Figure) {
    const { [id]: was, ...others } = fell;
    if (cause) setFell(was ? others : { ...(accident ? {} : others), [id]: {} });
    else setRead(id === read ? null : id);
  }
  const toggle = (label: string, on: boolean, act: () => void) => (
    <button type="button" key={label} aria-pressed={on} onClick={act}>{label}</button>
  );
  const begin = (label: string, order: string) =>
    (!cause || cause === order) && toggle(label, cause === order, () => {
      setCause(cause === order ? null : order);
      setFell({});
    });
  const studied = view.figures[read ?? ""];
  return (
    <div class="atx-toys">
      <Rosters {...props} onPick={setRead} />
      <Queue view={view} />
      {(attacks.length > 0 || free) && (
        <div class="row" role="group" aria-label="Who attacks?">
          <b>Who attacks?</b>
          {attacks.map(({ verb, figure, label }) => {
            const notes = [verb === "turret" && "turret", label].filter(Boolean).map((note) => ` (${note})`);
            return begin(`${figure} ${view.figures[figure].name}${notes.join("")}`, `${verb} ${figure}`);
          })}
          {free && begin("An accident", "fell")}
        </div>
      )}
      {cause && <h3>Tap each figure that fell</h3>}
      <div class="atx-toy-sides">
        {seats.map((side) => (
          <div key={side} role="group" aria-label={`${capital(side)}'s figures`}>
            {standing(view).filter((figure) => figure.side === side).map((figure) => {
              const { id } = figure, down = fell[id];
              const set = (change: object) => setFell({ ...fell, [id]: { ...down, ...change } });
              return (
                <div key={id} class={`atx-toy ${side} ${pointedClass(id)}`}>
                  <button type="button" aria-pressed={Boolean(down)} onClick={() => tap(figure)}>
                    <b>{id}</b> {figure.name}{" "}
                    <small>{down ? "fell" : marksOf(view, figure).join(", ")}</small>
                  </button>
                  {down && powers && cardOf(view, figure).model.power &&
                    toggle("Window is white", Boolean(down.white), () => set({ white: !down.white }))}
                  {down && evader && evader !== figure &&
                    toggle(`Toppled by ${evader.id}`, Boolean(down.by), () =>
                      set({ by: down.by ? "" : evader.id }))}
                </div>
              );
            })}
          </div>
        ))}
      </div>
      {cause && (
        <InBar
          action={{
            label: report.length ? `Report ${report.length} down` : "Nothing fell",
            act: () => play(accident ? `fell ${report}` : `${cause}: ${report.join(", ") || "none"}`),
            disabled: accident && !report.length,
          }}
          cancel={() => (setCause(null), setFell({}))}
        />
      )}
      {studied && !cause && (
        <div class="atx-dock">
          <FigureCard name={studied.name} id={studied.id} card={cardOf(view, studied)} powers={powers} />
          <div class="row">
            {handles.filter(({ figure, verb }) => figure === read && verb === "handle").map((
              { order, label },
            ) => (
              <button
                type="button"
                key={order}
                onClick={() => play(order)}
              >
                {label}
              </button>
            ))}
            {free && studied.missile === "lost" && studied.side === seat && (
              <>
                <label>
                  The neutral referee who approves a substitute
                  <input
                    maxLength={40}
                    value={referee}
                    onInput={(e) => setReferee(e.currentTarget.value)}
                  />
                </label>
                <button
                  type="button"
                  disabled={!referee}
                  onClick={() =>
                    play(`substitute ${read} approved by ${referee}`)}
                >
                  Ask the opponent
                </button>
              </>
            )}
          </div>
        </div>
      )}
    </div>
  );
}
