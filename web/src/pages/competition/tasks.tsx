/** What a competition asks of this person, besides moves: a line-up, a mission, consent or a pilot file. */
import { useState } from "preact/hooks";
import { call, type Problem } from "../../api.ts";
import type { TableReport } from "../../api.gen.ts";
import type { Connection } from "../../shell/connection.ts";
import { Alert, Dialog, FilePicker } from "../../shell/parts.tsx";
import { Field, fieldsOf } from "../../shell/fields.tsx";
import type { Answer, Briefing, Entry, TeamSheet } from "./types.gen.ts";
import "./competition.css";

export type Props = { link: Connection; report: TableReport };
export const briefingOf = (report: TableReport) => report.slow!.briefing as Briefing;

/** Sends competition orders or a file, and keeps the latest refusal. */
export function useOrders({ link, report }: Props) {
  const [problem, setProblem] = useState<Problem>();
  const { matter } = briefingOf(report);
  function send(path: string, body: object) {
    setProblem(undefined);
    return call<Answer>(`tables/${link.id}/${path}`, link.token, body).then(() => true, setProblem);
  }
  return {
    problem,
    send,
    order: (...orders: string[]) => send("instructions", { matter, orders }),
    upload: (file: File) => send(`pilot-file?matter=${matter}`, file),
  };
}

export function describe({ status, working, flags }: Entry) {
  const state = { held: "Held for a judge", rejected: "Rejected", valid: "In", entered: "In" }[status];
  return `${state}: ${working}${status === "held" ? `. It is held because ${flags.join("; ")}` : ""}.`;
}

export default function Tasks(props: Props) {
  const { asked, teams, mission, declined, to_fly: toFly, entry, kinds, fights } = briefingOf(props.report);
  const { problem, order, upload } = useOrders(props);
  const [lining, setLining] = useState(false);
  const seat = props.report.seats[0], linesUp = asked.includes(`${seat} line-up`);
  function name(event: SubmitEvent) {
    const { game, number } = fieldsOf(event);
    order(`mission ${game}-Free ${number}`);
  }
  return (
    <div class="tasks">
      {linesUp && (
        <>
          <p>Give each of your craft its pilots before play begins.</p>
          <button type="button" class="primary" onClick={() => setLining(true)}>Set your line-up</button>
        </>
      )}
      {linesUp && lining && (
        <Dialog title="Your line-up" onClose={() => setLining(false)}>
          <LineUp team={teams[seat]} kinds={kinds} order={order} />
          <Alert problem={problem} />
        </Dialog>
      )}
      {asked.includes("mission") && (
        <form onSubmit={name}>
          <p>Name the mission for {fights.join(" and ")}.</p>
          <div class="copy">
            <label>
              Game
              <select name="game">
                {(declined ? ["TIE"] : ["TIE", "XvT", "XWA"]).map((game) => (
                  <option key={game} value={game}>{game}-Free</option>
                ))}
              </select>
            </label>
            <Field label="Number" name="number" inputMode="numeric" required />
            <button type="submit" class="primary">Name it</button>
          </div>
        </form>
      )}
      {asked.includes("consent") && (
        <>
          <p>The attacker proposes {mission}.</p>
          <div class="row">
            <button type="button" class="primary" onClick={() => order("agree")}>Agree</button>
            <button type="button" onClick={() => order("decline")}>Decline</button>
          </div>
        </>
      )}
      {toFly && <p>{toFly} Use a new pilot.</p>}
      {entry && <p class="notice" role="status">{describe(entry)}</p>}
      {toFly && entry?.status !== "held" && entry?.status !== "entered" && (
        <FilePicker
          label={entry ? "Upload another file…" : "Upload your pilot file…"}
          onPick={([f]) => upload(f)}
        />
      )}
      {!(linesUp && lining) && <Alert problem={problem} />}
    </div>
  );
}

function LineUp(
  { team, kinds, order }: { team: TeamSheet; kinds: string[]; order: (...orders: string[]) => void },
) {
  const [crews, setCrews] = useState(team.craft!);
  const [secret, setSecret] = useState(team.secret!);
  const load = (pilot: string) => Object.values(crews).filter((crew) => crew.includes(pilot)).length;
  const free = team.pilots.filter((pilot) => load(pilot) < team.most_craft);
  const set = (kind: string, crew: string[]) => setCrews({ ...crews, [kind]: crew });
  function fix() {
    const manned = kinds.filter((kind) => crews[kind]?.length);
    const assigned = manned.map((kind) => `assign ${kind}: ${crews[kind].join(", ")}`);
    order(...assigned, `assign ${secret ? "secretly" : "openly"}`, "ready");
  }
  return (
    <div class="form lineup">
      <p class="muted">
        A group counts its best score. Craft that you leave empty get the idle pilots by lot.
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
          <div key={kind} class="row">
            <b>{kind}</b>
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
        );
      })}
      <label class="check">
        <input type="checkbox" checked={secret} onChange={() => setSecret(!secret)} />
        Keep it secret from the other team
      </label>
      <div class="row">
        <button type="button" class="primary" onClick={fix}>Fix this line-up</button>
      </div>
    </div>
  );
}
