/** What surrounds the table: the sides, a figure's base, the aim, and the windows and powers. */
import { pictureOf } from "../../library/pictures.tsx";
import { capital, who } from "../../words.ts";
import type { Aim } from "./draft.ts";
import type { Props } from "./index.tsx";
import { cardOf, standing } from "./sides.ts";
import type { Card, View, Window } from "./types.gen.ts";

const OFF_TABLE = { backup: "Backups", reserve: "Reserve", defeated: "Defeated", eliminated: "Eliminated" };

export function Rosters({ view, players, waiting, onPick }: Props & { onPick: (id: string) => void }) {
  const figures = Object.values(view.figures), { seats, rounds } = view.layout!;
  return (
    <div class="atx-rosters">
      {seats.map((seat) => {
        const up = standing(view).filter(({ side }) => side === seat);
        const points = up.reduce((sum, figure) => sum + cardOf(view, figure).model.points, 0);
        const facts = [
          who(players[seat]),
          `${points} points`,
          view.turn === seat && view.round > 0 && !view.result && `round ${view.round}/${rounds}`,
        ];
        return (
          <section
            key={seat}
            class={`${seat} ${waiting.includes(seat) ? "waited" : ""}`}
            aria-label={capital(seat)}
          >
            <b>{capital(seat)}</b> <small>{facts.filter(Boolean).join(" · ")}</small>
            <div>
              {Object.entries(OFF_TABLE).map(([zone, title]) => {
                const there = figures.filter((figure) => figure.side === seat && figure.zone === zone);
                return there.length > 0 && (
                  <span key={zone}>
                    <small>{title}</small>
                    {there.map(({ id, name }) => (
                      <button
                        type="button"
                        key={id}
                        title={name}
                        onClick={() => onPick(id)}
                      >
                        {id}
                      </button>
                    ))}
                  </span>
                );
              })}
            </div>
          </section>
        );
      })}
    </div>
  );
}

/** The key to the figures, shown while none is picked. */
export function Legend({ view, onPick }: { view: View; onPick: (id: string) => void }) {
  return (
    <div class="atx-legend">
      {view.layout!.seats.map((seat) => (
        <p key={seat} class={seat}>
          {standing(view).filter(({ side }) => side === seat).map(({ id, name }) => (
            <button
              type="button"
              key={id}
              onClick={() => onPick(id)}
            >
              <b>{id}</b> {name}
            </button>
          ))}
        </p>
      ))}
      <small>
        Choose a figure to read its base. Drag the table to look round it, and scroll or pinch to zoom.
      </small>
    </div>
  );
}

export function FigureCard(
  { name, id, card, powers, mode }: { name: string; id?: string; card: Card; powers: boolean; mode?: string },
) {
  const { points, speed, affiliation, weapon, flies, colour, edition } = card.model;
  const picture = pictureOf(name);
  const pace = `speed ${speed}${mode === "flag" ? " (not used in this mode)" : ""}`;
  return (
    <div class="atx-card">
      {picture && <img src={picture} alt="" />}
      <h3>
        <i style={{ background: colour }} /> {id} {name} <small>{points} points</small>
      </h3>
      <p>
        {[`${affiliation} ${card.model.class}`, pace, weapon || "no attack", flies && "flies"]
          .concat(edition !== "black" && edition).filter(Boolean).join(" · ")}
      </p>
      {powers && <p>{card.power} {card.effect}</p>}
      {card.house.length > 0 && (
        <p>
          <span class="origin house">house</span> <small>{card.house.join(", ")}</small>
        </p>
      )}
    </div>
  );
}

type AimProps = { ahead: number; aim: Aim; onAim: (aim: Aim) => void };

export function AimPanel({ ahead, aim: given, onAim }: AimProps) {
  // The facing's slider has straight ahead in its middle, whichever edge the player sits at.
  const aim = { ...given, facing: (given.facing - ahead + 540) % 360 - 180 + ahead };
  const slider = (label: string, key: "facing" | "lift" | "wind", min: number, max: number, step: number) => (
    <label>
      {label}
      <input
        type="range"
        {...{ min, max, step }}
        value={aim[key]}
        onInput={({ currentTarget }) =>
          onAim({
            ...aim,
            target: key === "wind" ? aim.target : undefined,
            [key]: currentTarget.valueAsNumber,
          })}
      />
      <output>{key === "wind" ? `${aim.wind}%` : `${aim[key].toFixed(1)}°`}</output>
    </label>
  );
  return (
    <div class="atx-controls atx-aim">
      <div>
        {slider("Facing", "facing", ahead - 180, ahead + 180, 0.5)}
        {aim.verb === "strike"
          ? slider("Wind-up", "wind", 25, 100, 5)
          : slider("Elevation", "lift", -20, 20, 0.1)}
      </div>
    </div>
  );
}

export function WindowReveal({ view, shown }: { view: View; shown: Window }) {
  const figure = view.figures[shown.figure];
  return (
    <div class="atx-over atx-window" key={shown.figure}>
      <span class={`atx-base ${figure.side}`}>
        <i class={shown.white ? "white" : ""} />
      </span>
      <p>
        <b>{figure.id} {figure.name}</b>
        <br />
        {shown.white ? `White: ${cardOf(view, figure).model.power}!` : "Black: no power."}
      </p>
    </div>
  );
}

/** The set-aside figures, with the one whose power is resolving first. */
export function Queue({ view }: { view: View }) {
  const resolving = view.pending.filter(({ kind }) => kind === "bury").map(({ figure }) => figure).reverse();
  const waiting = view.pending.flatMap(({ kind, figures }) => kind === "powers" ? figures : []);
  const queue = [...resolving, ...waiting].map((id) => view.figures[id]);
  return queue.length || view.jammed
    ? (
      <ul class="atx-over atx-queue" aria-label="Powers">
        {queue.map((figure, index) => (
          <li key={index}>
            <b>{cardOf(view, figure).model.power}</b> {figure.id} {figure.name}{" "}
            <small>{index < resolving.length ? "now" : "waiting"}</small>
          </li>
        ))}
        {view.jammed && (
          <li>
            <b>Jam</b> for the rest of this turn
          </li>
        )}
      </ul>
    )
    : null;
}
