/** A competition's page: who must act, the teams, the record and, for officials, the console. */
import { useEffect, useMemo } from "preact/hooks";
import { call, Problem } from "../../api.ts";
import type { Lobby } from "../../api.gen.ts";
import type { View } from "../../games/battlechess/types.gen.ts";
import { tokenFor } from "../../memory.ts";
import { Connection } from "../../shell/connection.ts";
import { Failure, Header, Pending, useLoaded } from "../../ui/parts.tsx";
import { Dropped } from "../../shell/prompt.tsx";
import { Deadlines } from "../../shell/slow.tsx";
import { capital, localTime, outcome, sentence } from "../../words.ts";
import { Announce, People, Reminders } from "./console.tsx";
import { briefingOf, type Props, viewOf } from "./orders.ts";
import { Dogfights, Pilots } from "./results.tsx";
import { Scores } from "./scores.tsx";
import Tasks from "./tasks.tsx";
import type { Console, TeamSheet } from "./types.gen.ts";

export default function CompetitionPage({ lobby, id }: { lobby: Lobby; id: string }) {
  const link = useMemo(() => new Connection(id, tokenFor(id), null), []);
  useEffect(() => () => link.close(), []);
  const report = link.report.value;
  if (link.failure.value || !report) return <Pending problem={link.failure.value} />;
  if (!report.slow?.briefing) return <Failure problem={new Problem("that table is not a competition")} />;
  return <Page lobby={lobby} link={link} report={report} />;
}

function Page({ lobby, ...props }: Props & { lobby: Lobby }) {
  const { link, report } = props, { result } = report, view = viewOf(report);
  const { you, official, teams, organiser, deputy, record, fights } = briefingOf(report);
  const [overview] = useLoaded(
    () => official ? call<Console>(`tables/${link.id}/console`, link.token) : undefined,
    [report],
  );
  const named = (name: string) => name === you ? `${name} (you)` : name;
  return (
    <>
      <Header>
        <h1>{report.slow!.title}</h1>
        <a href={`#/table/${link.id}`}>Board</a>
      </Header>
      <main class="page club">
        <section aria-label="Now">
          <h2>
            {result ? `Game over: ${outcome(result, report.seats)}` : `Turn ${view.number}: waiting for`}
          </h2>
          {result && <p>{sentence(result.reason)}</p>}
          <Deadlines slow={report.slow} />
          {fights.map((fight) => <p key={fight}>Dogfight: {fight}.</p>)}
          <Tasks {...props} />
          {report.decision && (
            <p>
              <a class="button primary" href={`#/table/${link.id}`}>Your move, at the board</a>
            </p>
          )}
          <Dropped link={link} />
          <small>
            {you && !official && `You are ${you}. `}Organiser:{" "}
            {named(organiser)}.{deputy && ` Deputy: ${named(deputy)}.`}
          </small>
        </section>
        <Scores {...props} />
        {overview && !result && <Reminders {...props} overview={overview} />}
        <div class="pair">
          {(["red", "blue"] as const).map((seat) => (
            <Sheet key={seat} seat={seat} team={teams[seat]} view={view} />
          ))}
        </div>
        <Dogfights {...props} />
        <Pilots {...props} />
        {overview && <People {...props} overview={overview} lobby={lobby} />}
        <section aria-label="Record">
          <h2>On the record</h2>
          {record.length === 0 && <p class="muted">No official has stepped in.</p>}
          {record.map(({ time, text }) => (
            <p key={time + text}>
              <small>{localTime(time)}</small>
              <br />
              {text}
            </p>
          ))}
          {official && <Announce {...props} />}
        </section>
      </main>
    </>
  );
}

function Sheet({ seat, team, view }: { seat: "red" | "blue"; team: TeamSheet; view: View }) {
  const state = !team.ready ? "not yet handed in" : team.secret ? "secret" : "open";
  const { craft, lost } = view[seat];
  return (
    <section class={seat} aria-label={capital(seat)}>
      <h2>
        {capital(seat)} <small>has lost {lost} of 6</small>
      </h2>
      <p class="muted">{team.commander} commands. The line-up is {state}.</p>
      {team.craft && team.ready
        ? (
          <table>
            <tbody>
              {Object.entries(view.fighters).map(([kind, { name }]) => (
                <tr key={kind} class={craft[kind] ? "" : "muted"}>
                  <th title={name}>{craft[kind] ? kind : <s>{kind}</s>}</th>
                  <td>{team.craft![kind].join(", ")} {!craft[kind] && <small>(destroyed)</small>}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )
        : <p>Pilots: {team.pilots.join(", ")}.</p>}
    </section>
  );
}
