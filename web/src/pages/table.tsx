/** The table shell that every game uses. */
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { call } from "../api.ts";
import type { EventReplay, Lobby, Particulars, TableReport } from "../api.gen.ts";
import { refreshTables, shownTable } from "../attention.ts";
import { passToDesk } from "../desk/from_table.ts";
import { type Drawing, drawingOf } from "../games/index.ts";
import { keepToken, tokenFor } from "../memory.ts";
import { keepSeat } from "../player.ts";
import { Actions } from "../shell/actions.tsx";
import { Connection } from "../shell/connection.ts";
import { isShared, useLowerWhenHidden } from "../shell/curtain.tsx";
import { Custom } from "../shell/custom.tsx";
import { DeletionNotice } from "../shell/deletion.tsx";
import { useEndingSound } from "../shell/ending_sound.ts";
import { Panels, panelsOpen } from "../shell/panels.tsx";
import { MuteButton } from "../ui/sound.tsx";
import { Invites } from "../shell/links.tsx";
import { useTablePictures } from "../library/pictures.tsx";
import { ListChoice } from "../lists/list_choice.tsx";
import { Header, Pending, useLoaded } from "../ui/parts.tsx";
import { useNewsOfStart } from "../shell/offer.tsx";
import { Ratings } from "../shell/ratings.tsx";
import { askedFor, Prompt, wanted } from "../shell/prompt.tsx";
import { ReplayBar, replayPath, startWatching, type Watching } from "../shell/replay.tsx";
import { LogAndChat } from "../shell/log.tsx";
import { heldPlace, placeName, samePlace, takesPart } from "./held_place.ts";
import "../shell/shell.css";

/** Arriving by a link that holds a token. It replaces a place already held only if its visitor says so. */
export function TableLink({ id, token }: { id: string; token: string }) {
  async function enter(report: TableReport, held?: string) {
    if (held) await (takesPart(report) ? keepSeat : keepToken)(id, held);
    const judges = report.slow?.briefing && report.slow.you && !report.seats.length;
    location.replace(`#/${judges ? "competition" : "table"}/${id}`);
  }
  const [both, problem] = useLoaded(async () => {
    const [linked, held] = await Promise.all([call<TableReport>(`tables/${id}`, token), heldPlace(id)]);
    if (!held || samePlace(held, linked)) return void enter(linked, token);
    return takesPart(linked) ? { linked, held } : void enter(held);
  }, []);
  if (!both) return <Pending problem={problem} />;
  const { linked, held } = both;
  return (
    <>
      <Header />
      <main class="page narrow form">
        <h1>This is someone else's link</h1>
        <p>
          This browser is at the table as {placeName(held)}, and the link is for{" "}
          {placeName(linked)}. It can hold only one, so to come back you would need your own link again.
        </p>
        <div class="row">
          <button type="button" class="primary" onClick={() => enter(held)}>
            Stay as {placeName(held)}
          </button>
          <button type="button" onClick={() => enter(linked, token)}>Change to {placeName(linked)}</button>
        </div>
      </main>
    </>
  );
}

export function TablePage({ lobby, id }: { lobby: Lobby; id: string }) {
  return <Seated lobby={lobby} id={id} token={tokenFor(id)} />;
}

function Seated({ lobby, id, token }: { lobby: Lobby; id: string; token: string }) {
  // On a shared screen, the curtain is down while no seat is chosen, and the view is a spectator's.
  const [chosen, sit] = useState<string | null>(null);
  const link = useMemo(() => new Connection(id, token, chosen), [chosen]);
  useEffect(() => () => link.close(), [link]);
  const report = link.report.value;
  const others = report?.seats.filter((seat) => seat !== chosen && wanted(report).includes(seat)) ?? [];
  const handOver = chosen !== null && report !== null && others.length > 0 &&
    !wanted(report).includes(chosen);
  useLayoutEffect(() => void (handOver && sit(null)), [handOver]);
  // A list is often fetched from another window, and would be lost behind the curtain.
  useLowerWhenHidden(chosen !== null && !report?.mustering, () => sit(null));
  const [drawing, problem] = useLoaded(() => report ? drawingOf(report.game) : undefined, [report?.game]);

  const failure = link.failure.value ?? problem;
  if (failure || !report || !drawing) return <Pending problem={failure} />;
  return <Shell lobby={lobby} link={link} report={report} drawing={drawing} sit={sit} />;
}

type ShellProps = {
  lobby: Lobby;
  link: Connection;
  report: TableReport;
  drawing: Drawing;
  sit: (seat: string | null) => void;
};

function Shell({ lobby, link, report, drawing, sit }: ShellProps) {
  const card = lobby.games.find(({ name }) => name === report.game)!;
  const [watching, show] = useState<Watching | null>(null);
  const decision = watching ? null : report.decision;
  const title = report.slow?.title || card.title, asked = askedFor(report);
  useEffect(() => {
    shownTable.value = { id: link.id, title, asked };
    if (!document.hasFocus()) refreshTables(); // which notifies, if the player asked for that
    return () => void (shownTable.value = null);
  }, [asked]);
  useNewsOfStart({ link, report, card });
  useEndingSound(report);

  async function watch() {
    const replay = await link.ask<EventReplay>(replayPath(link));
    panelsOpen.value = false;
    if (replay) show(startWatching(replay));
    link.cues.value = [];
  }
  const frames = watching?.replay.frames.slice(0, watching.at + 1);
  const view = watching ? watching.views[watching.at] : report.view;
  const choosingLists = frames ? frames.at(-1)!.stage === "lists" : report.mustering;
  useTablePictures(link, card.has_pictures && !report.mustering);
  /** Only the view on screen goes to the desk, where whatever it hides is made up. */
  async function whatIf() {
    const [about, pack, { hashFor, newExample }] = await Promise.all([
      link.ask<Particulars>("particulars"),
      link.ask<Record<string, unknown>>("pack", view as object),
      import("../desk/link.ts"),
    ]);
    if (!about || !pack) return;
    const { seat, game } = report;
    const example = newExample({
      version: card.version,
      options: about.terms.options,
      pack,
      position: view as Record<string, unknown>,
      made_up: about.terms.seats.filter((other) => other !== seat),
    });
    if (seat && isShared(report)) passToDesk(game, link.id, { example, seat });
    else location.hash = await hashFor(game, example);
  }
  const cues = frames?.at(-1)?.cues.map((data, index) => ({ id: `replay ${frames.length} ${index}`, data }));
  return (
    <div class="shell" aria-busy={link.busy.value} data-decision={decision?.id ?? ""}>
      <Header>
        <h1>{title}</h1>
        {report.slow?.briefing ? <a href={`#/competition/${link.id}`}>Competition</a> : null}
        {isShared(report) && report.seat && !report.result && (
          <button
            type="button"
            class="lower"
            onClick={() => sit(null)}
          >
            Hide my secrets
          </button>
        )}
        <button
          type="button"
          disabled={choosingLists || (report.offer?.rated && !report.result)}
          onClick={whatIf}
        >
          What if
        </button>
        <a href={`#/rules/${card.name}`} target="_blank">Rules</a>
        <MuteButton />
      </Header>
      <main class="stage" onPointerDownCapture={link.dismiss}>
        {choosingLists
          ? (
            <ListChoice
              link={link}
              report={{ ...report, view, decision }}
              card={card}
            />
          )
          : view === null
          ? <p class="page narrow muted">The toss and the deal are shown once everyone has sat down.</p>
          : (
            <drawing.Table
              key={watching ? "replay" : "live"}
              view={view}
              seat={report.seat}
              players={report.players}
              waiting={watching ? [] : report.waiting}
              options={decision?.options ?? []}
              decision={decision?.id ?? null}
              cues={cues ?? link.cues.value}
              play={link.play}
              preview={link.preview}
              standing={report.standing}
            />
          )}
      </main>
      <aside class="side">
        <div class="notices">
          <Invites link={link} report={report} lobby={lobby} />
          <Custom link={link} report={report} />
          <DeletionNotice link={link} report={report} />
        </div>
        <Panels>
          {!report.result && <Ratings link={link} report={report} />}
          <Actions link={link} report={report} lobby={lobby} card={card} watch={watch} />
          <LogAndChat link={link} game={report.game} replayed={frames?.flatMap((frame) => frame.events)} />
        </Panels>
        {watching
          ? <ReplayBar watching={watching} show={show} />
          : <Prompt link={link} report={report} card={card} sit={sit} />}
      </aside>
    </div>
  );
}
