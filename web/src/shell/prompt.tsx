/** Whose move it is, what is asked, and the buttons that answer it. */
import { call } from "../api.ts";
import { refreshTables } from "../attention.ts";
import type { GameCard, Seated, TableReport } from "../api.gen.ts";
import { sitDown } from "../player.ts";
import { capital, names, outcome, sentence } from "../words.ts";
import type { Connection } from "./connection.ts";
import { Absence } from "./absence.tsx";
import { isPending, mustAnswer, Offered, playersAt } from "./offer.tsx";
import { Curtain } from "./curtain.tsx";
import { Hint } from "./hint.tsx";
import { onDemand, useLoaded } from "../ui/parts.tsx";
import { Icon } from "../ui/icon.tsx";
import { RuleLink } from "../ui/rules.tsx";
import { Ratings } from "./ratings.tsx";
import { Deadlines } from "./slow.tsx";
import { ActionBar, Answers, Question } from "./action_bar.tsx";
import { LatestLine } from "./log.tsx";
import { PendingTakeBack, Undone } from "./take_back.tsx";

const Tasks = onDemand(() => import("../pages/competition/tasks.tsx"));

type Props = { link: Connection; report: TableReport; card: GameCard; sit: (seat: string | null) => void };

const DROPPED = { message: "The connection has dropped. Trying again…", rule: null };

export function Prompt(props: Props) {
  const { link, report } = props, online = link.online.value, problem = link.problem.value;
  return (
    <ActionBar
      game={report.game}
      asked={isAsked(report)}
      news={<LatestLine lines={link.log.value.slice(0, report.result ? -1 : undefined)} />}
      problem={!online ? DROPPED : problem?.past.value ? null : problem}
      dismiss={online ? link.dismiss : undefined}
    >
      {isPending(report) && <Offered {...props} />}
      {(!isPending(report) || (report.decision && !report.mustering && !mustAnswer(report))) && (
        <Asking {...props} />
      )}
      {isPending(report) && report.decision && report.mustering && !mustAnswer(report) && (
        <Answers options={[]} play={link.play} />
      )}
      {report.absence && <Absence link={link} report={report} />}
      {report.slow?.briefing ? <Tasks link={link} report={report} /> : null}
      <Deadlines slow={report.slow} brief live={report.offer?.live} />
      {report.stuck && <p class="alert" role="alert">{sentence(report.stuck)}</p>}
    </ActionBar>
  );
}

export function Dropped({ link }: { link: Connection }) {
  return link.online.value ? null : <p class="alert" role="alert">{DROPPED.message}</p>;
}

/** The seats from which something is wanted: an answer to a take-back comes first. */
export const wanted = (report: TableReport) => report.take_back?.undecided ?? report.waiting;

export const isAsked = (report: TableReport) =>
  isPending(report)
    ? mustAnswer(report)
    : report.slow?.briefing
    ? report.slow.wanted.some(({ yours }) => yours)
    : report.seats.some((seat) => wanted(report).includes(seat));

/** In a few words, for the tab's title. */
export function askedFor(report: TableReport) {
  if (!isAsked(report)) return "";
  if (isPending(report)) return report.offer!.kind === "rematch" ? "rematch offered" : "you are challenged";
  return report.take_back ? "answer a take-back" : "your move";
}

function Asking({ link, report, sit }: Props) {
  const { result, seat, decision, take_back: takeBack } = report;
  const button = (order: string, label: string, kind = "primary") => (
    <button
      type="button"
      class={kind}
      onClick={() => link.play(order)}
    >
      {label}
    </button>
  );
  const undo = report.can_undo && (
    <button
      type="button"
      class="minor"
      aria-label="Undo"
      title="Undo"
      onClick={() => link.play("undo")}
    >
      <Icon name="undo" />
    </button>
  );
  if (result) return <Ending link={link} report={report} />;
  const next = seat ? undefined : report.seats.find((own) => wanted(report).includes(own));
  if (next) return <Curtain key={next} seat={next} lift={() => sit(next)} />;
  if (report.ticket && seat && takeBack?.undecided.includes(seat)) {
    return (
      <>
        <h2>{capital(takeBack.seat)} asks for a take-back</h2>
        <Undone lines={takeBack.undone} />
        <div class="row">{button("deny", "Deny", "")} {button("allow", "Allow")}</div>
      </>
    );
  }
  if (!decision) {
    const who = report.waiting.map((other) => report.players[other]);
    return (
      <>
        <Question title={isAsked(report) ? "Your move" : `Waiting for ${names(wanted(report)) || "a judge"}`}>
          {report.role === "adviser" && !isAsked(report) && (
            <p>Your commander gives the orders. Advise in the team chat.</p>
          )}
          {who.some(({ kind }) => kind === "invited") && <p>That seat's invite has not been taken yet.</p>}
        </Question>
        <PendingTakeBack link={link} report={report} />
        <Answers options={[]} play={link.play}>{undo}</Answers>
      </>
    );
  }
  return (
    <>
      <Question title={`Your move, ${capital(seat!)}`}>
        <p>{decision.prompt}</p>
      </Question>
      <PendingTakeBack link={link} report={report} />
      <Answers options={decision.options} play={link.play}>
        {undo} <Hint key={decision.id} link={link} />
      </Answers>
    </>
  );
}

function Ending({ link, report }: Pick<Props, "link" | "report">) {
  const { reason, rule } = report.result!;
  const [next] = useLoaded(() => {
    if (!report.rematch) return;
    refreshTables();
    return call<TableReport>(`tables/${report.rematch}`, link.token);
  }, [report.rematch]);
  const offered = next && mustAnswer(next);
  async function rematch() {
    const seated = await link.ask<Seated>("rematch", {});
    if (seated) sitDown(seated.id, seated.token);
  }
  return (
    <>
      <h2>Game over: {outcome(report.result!, report.seats)}</h2>
      <p>{sentence(reason)} {rule && <RuleLink game={report.game} id={rule} />}</p>
      <Ratings link={link} report={report} />
      {offered && (
        <p>
          <b>{playersAt(next, [next.offer!.by])} offers a rematch.</b>
        </p>
      )}
      {report.seats.length > 0 && !report.slow?.briefing && (
        <div class="row">
          {report.offer?.public
            ? <a class="button" href="#/lobby">Back to the lobby</a>
            : <a class="button" href="#/">Back to the games</a>}
          <button type="button" class="primary" onClick={rematch}>
            {offered ? "Accept the rematch" : report.rematch ? "Go to the rematch" : "Rematch"}
          </button>
        </div>
      )}
    </>
  );
}
