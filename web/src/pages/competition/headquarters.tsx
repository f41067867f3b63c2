/** A competition beside its board: who is wanted, the teams, the record and, for officials, the console. */
import { useEffect, useMemo } from "preact/hooks";
import { Problem } from "../../api.ts";
import { tokens } from "../../memory.ts";
import { Connection } from "../../shell/connection.ts";
import { Failure, Header } from "../../shell/parts.tsx";
import { Deadlines } from "../../shell/slow.tsx";
import { capital, localTime, names, sentence } from "../../words.ts";
import { OfficialsConsole } from "./console.tsx";
import Tasks, { briefingOf } from "./tasks.tsx";
import type { TeamSheet } from "./types.gen.ts";

export default function Headquarters({ id }: { id: string }) {
  const link = useMemo(() => new Connection(id, tokens.get()[id] ?? "none", null), []);
  useEffect(() => () => link.close(), []);
  const report = link.report.value;
  if (link.failure.value) return <Failure problem={link.failure.value} />;
  if (!report) return <Header />;
  if (!report.slow?.briefing) return <Failure problem={new Problem("that table is not a competition")} />;
  const { you, official, teams, kinds, organiser, deputy, record, fights } = briefingOf(report),
    { result } = report;
  return (
    <>
      <Header>
        <h1>{report.slow.title}</h1>
        <a href={`#/table/${id}`}>Board</a>
      </Header>
      <main class="page club">
        <section aria-label="Now">
          <h2>{result ? `${names(result.winners)} won` : "Waiting for"}</h2>
          {result && <p>{sentence(result.reason)}</p>}
          <Deadlines slow={report.slow} />
          {fights.map((fight) => <p key={fight}>Dogfight: {fight}.</p>)}
          <Tasks link={link} report={report} />
          <small>
            {you && `You are ${you}. `}Organiser: {organiser}.{deputy && ` Deputy: ${deputy}.`}
          </small>
        </section>
        {official && <OfficialsConsole link={link} report={report} />}
        <div class="pair">
          {Object.entries(teams).map(([seat, team]) => (
            <Sheet key={seat} seat={seat} team={team} kinds={kinds} />
          ))}
        </div>
        <section aria-label="Record">
          <h2>On the record</h2>
          {record.length === 0 && <p class="muted">No official has stepped in.</p>}
          {record.map(({ time, text }) => (
            <p key={time + text}>
              <small>{localTime(time)}</small> {text}
            </p>
          ))}
        </section>
      </main>
    </>
  );
}

function Sheet({ seat, team, kinds }: { seat: string; team: TeamSheet; kinds: string[] }) {
  const state = !team.ready ? "line-up not yet fixed" : team.secret ? "secret line-up" : "open line-up";
  return (
    <section class={seat} aria-label={capital(seat)}>
      <h2>
        {capital(seat)} <small>commanded by {team.commander}; {state}</small>
      </h2>
      {team.craft && team.ready
        ? (
          <table>
            <tbody>
              {kinds.map((kind) => (
                <tr key={kind}>
                  <th>{kind}</th>
                  <td>{team.craft![kind].join(", ")}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )
        : <p>Pilots: {team.pilots.join(", ")}.</p>}
    </section>
  );
}
