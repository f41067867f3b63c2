/** Whose move it is, what is asked, and the buttons that answer it. */
import { call } from "../api.ts";
import { refreshTables } from "../attention.ts";
import type { GameCard, Option, Seated, TableReport } from "../api.gen.ts";
import { sitDown } from "../player.ts";
import { capital, names, outcome, sentence } from "../words.ts";
import type { Connection } from "./connection.ts";
import { Absence } from "./absence.tsx";
import { isPending, mustAnswer, Offered, playersAt } from "./offer.tsx";
import { Curtain, isShared } from "./curtain.tsx";
import { Hint } from "./hint.tsx";
import { onDemand, useLoaded } from "../ui/parts.tsx";
import { Refused, RuleLink } from "../ui/rules.tsx";
import { Ratings } from "./ratings.tsx";
import { Deadlines } from "./slow.tsx";
import { RecentLog } from "./log.tsx";
import { PendingTakeBack, Undone } from "./take_back.tsx";

const Tasks = onDemand(() => import("../pages/competition/tasks.tsx"));

type Props = { link: Connection; report: TableReport; card: GameCard; sit: (seat: string | null) => void };

/** On a phone the prompt is pinned over the page. A game pins a hand above it with `--prompt-height`. */
export function shareHeight(prompt: HTMLElement | null) {
  if (!prompt) return;
  const share = () =>
    prompt.closest<HTMLElement>(".shell")?.style.setProperty("--prompt-height", `${prompt.offsetHeight}px`);
  new ResizeObserver(share).observe(prompt);
}

export function Prompt(props: Props) {
  const { link, report } = props;
  const log = link.log.value;
  return (
    <section class={`prompt ${isAsked(report) ? "asked" : ""}`} aria-label="Prompt" ref={shareHeight}>
      <RecentLog
        key={link.acted.value}
        game={report.game}
        lines={log.slice(link.acted.value, report.result ? -1 : undefined)}
      />
      {isShared(report) && report.seat && !report.result && (
        <button
          type="button"
          class="lower"
          onClick={() => props.sit(null)}
        >
          Hide my secrets
        </button>
      )}
      <div aria-live="polite">
        {isPending(report) && <Offered {...props} />}
        {(!isPending(report) || (report.decision && !report.mustering && !mustAnswer(report))) && (
          <Question {...props} />
        )}
        {report.absence && <Absence link={link} report={report} />}
        {report.slow?.briefing ? <Tasks link={link} report={report} /> : null}
        <Deadlines slow={report.slow} brief live={report.offer?.live} />
      </div>
      {report.stuck && <p class="alert" role="alert">{sentence(report.stuck)}</p>}
      <Dropped link={link} />
      <Refused game={report.game} problem={link.problem.value} />
    </section>
  );
}

export function Dropped({ link }: { link: Connection }) {
  return link.online.value
    ? null
    : <p class="alert" role="alert">The connection has dropped. Trying again…</p>;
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

function Question({ link, report, sit }: Props) {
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
  const undo = report.can_undo && button("undo", "Undo", "");
  if (result) return <Ending link={link} report={report} />;
  const next = seat ? undefined : report.seats.find((own) => wanted(report).includes(own));
  if (next) return <Curtain key={next} seat={next} lift={() => sit(next)} />;
  if (report.ticket && seat && takeBack?.undecided.includes(seat)) {
    return (
      <>
        <h2>{capital(takeBack.seat)} asks for a take-back</h2>
        <Undone lines={takeBack.undone} />
        <div class="row">{button("allow", "Allow")} {button("deny", "Deny", "")}</div>
      </>
    );
  }
  if (!decision) {
    const who = report.waiting.map((other) => report.players[other]);
    return (
      <>
        <h2>{isAsked(report) ? "Your move" : `Waiting for ${names(wanted(report)) || "a judge"}`}</h2>
        {report.role === "adviser" && !isAsked(report) && (
          <p>Your commander gives the orders. Advise in the team chat.</p>
        )}
        <PendingTakeBack link={link} report={report} />
        {who.some(({ kind }) => kind === "invited") && <p>That seat's invite has not been taken yet.</p>}
        {undo && <div class="row">{undo}</div>}
      </>
    );
  }
  return (
    <>
      <h2>Your move, {capital(seat!)}</h2>
      <p>{decision.prompt}</p>
      <PendingTakeBack link={link} report={report} />
      <div class="row">
        <Answers options={decision.options} play={link.play} /> {undo}
        <Hint key={decision.id} link={link} />
      </div>
    </>
  );
}

/** The options that have a label. If there is nothing else to do, the one button stands out. */
export function Answers({ options, play }: { options: Option[]; play: (order: string) => void }) {
  return (
    <>
      {options.filter(({ label }) => label).map(({ order, label }) => (
        <button
          type="button"
          key={order}
          class={options.length > 1 ? "answer" : "primary"}
          onClick={() => play(order)}
        >
          {label}
        </button>
      ))}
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
          <button type="button" class="primary" onClick={rematch}>
            {offered ? "Accept the rematch" : report.rematch ? "Go to the rematch" : "Rematch"}
          </button>
          {report.offer?.public
            ? <a class="button" href="#/lobby">Back to the lobby</a>
            : <a class="button" href="#/">Back to the games</a>}
        </div>
      )}
    </>
  );
}
