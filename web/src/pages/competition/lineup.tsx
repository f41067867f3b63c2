/** A commander gives each craft its pilots. */
import { useState } from "preact/hooks";
import { Alert } from "../../shell/parts.tsx";
import { type Props, useOrders, viewOf } from "./orders.ts";
import type { TeamSheet } from "./types.gen.ts";

export function LineUp({ team, ...props }: Props & { team: TeamSheet }) {
  const { problem, order } = useOrders(props), view = viewOf(props.report);
  const kinds = Object.keys(view.fighters);
  const [crews, setCrews] = useState(team.craft!);
  const [secret, setSecret] = useState(team.secret!);
  const load = (pilot: string) => Object.values(crews).filter((crew) => crew.includes(pilot)).length;
  const free = team.pilots.filter((pilot) => load(pilot) < team.most_craft);
  const set = (kind: string, crew: string[]) => setCrews({ ...crews, [kind]: crew });
  function handIn() {
    const manned = kinds.filter((kind) => crews[kind]?.length);
    const assigned = manned.map((kind) => `assign ${kind}: ${crews[kind].join(", ")}`);
    order(...assigned, `assign ${secret ? "secretly" : "openly"}`, "ready");
  }
  return (
    <div class="form lineup">
      <p class="muted">
        Each pilot flies at most {team.most_craft}{" "}
        craft, and a group counts its best score. Craft that you leave empty get pilots by lot.
      </p>
      {kinds.map((kind) => {
        const crew = crews[kind] ?? [], open = free.filter((pilot) => !crew.includes(pilot));
        const squadrons = Object.entries(team.squadrons).filter(([, all]) =>
          all.every((p) => open.includes(p))
        );
        const choices = [
          ...open.map((pilot) => [pilot, [pilot]] as const),
          ...squadrons.map(([name, all]) => [`Squadron: ${name}`, all] as const),
        ];
        return (
          <div key={kind} class="crew">
            <span>
              <b>{kind}</b> <small>{view.fighters[kind].name}</small>
            </span>
            <div class="row">
              {crew.map((pilot) => (
                <button
                  type="button"
                  key={pilot}
                  aria-label={`Take ${pilot} off the ${kind}`}
                  onClick={() => set(kind, crew.filter((other) => other !== pilot))}
                >
                  {pilot} ✕
                </button>
              ))}
              {choices.length > 0 && (
                <select
                  key={choices.length}
                  aria-label={`Add to the ${kind}`}
                  onChange={(event) =>
                    set(kind, [...crew, ...choices[event.currentTarget.selectedIndex - 1][1]])}
                >
                  <option>Add…</option>
                  {choices.map(([name]) => <option key={name}>{name}</option>)}
                </select>
              )}
            </div>
          </div>
        );
      })}
      <label class="check">
        <input type="checkbox" checked={secret} onChange={() => setSecret(!secret)} />
        Keep it secret from the other team
      </label>
      <div class="row last">
        <Alert problem={problem} />
        <button type="button" class="primary" onClick={handIn}>Hand in this line-up</button>{" "}
        <small>It cannot be changed afterwards.</small>
      </div>
    </div>
  );
}
