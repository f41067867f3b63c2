/** The log and the chat. */
import { createPortal } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LogEntry } from "../api.gen.ts";
import { capital } from "../words.ts";
import { muted, setMuted } from "../mutes.ts";
import { useChat } from "./chat.ts";
import type { Connection } from "./connection.ts";
import { fieldsOf } from "../ui/fields.tsx";
import { pointsAt, tappedLine } from "../ui/pointing.ts";
import { panelsOpen } from "./panels.tsx";
import { Cited } from "../ui/rules.tsx";

const LINES_SHOWN = 300;
/** A jump in a replay draws every line afresh, so it shows little more than fits. */
const REPLAY_LINES_SHOWN = 30;

type Props = { link: Connection; game: string; replayed?: LogEntry[] };

export function LogAndChat({ link, game, replayed }: Props) {
  const log = replayed ?? link.log.value;
  const [tab, setTab] = useState<"log" | "team" | "chat">("log");
  const [earlier, setEarlier] = useState(0);
  const { said, unread } = useChat(link, tab === "log" ? null : tab);
  const rooms = link.report.value?.slow?.briefing ? ["team", "chat"] as const : ["chat"] as const;
  const chat = tab === "log" ? [] : said(tab);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (scroller.current!.scrollTop = 1e9), [tab, log.length, chat.length]);
  const first = Math.max(0, log.length - earlier - (replayed ? REPLAY_LINES_SHOWN : LINES_SHOWN));

  async function say(event: SubmitEvent) {
    const form = event.currentTarget as HTMLFormElement, { text } = fieldsOf(event);
    if (await link.ask("chat", { seat: link.seat, text, team: tab === "team" }) !== undefined) form.reset();
  }
  const calling = link.seat ? rooms.find(unread) : undefined;
  function answer() {
    setTab(calling!);
    panelsOpen.value = true;
  }
  return (
    <section class="talk" aria-label="Log and chat">
      {calling &&
        createPortal(
          <button type="button" class="primary calling" onClick={answer}>New message</button>,
          document.querySelector(".shell")!,
        )}
      <div class="tabs">
        <button type="button" aria-pressed={tab === "log"} onClick={() => setTab("log")}>Log</button>
        {link.seat &&
          rooms.map((room) => (
            <button
              type="button"
              key={room}
              aria-pressed={tab === room}
              onClick={() => setTab(room)}
            >
              {capital(room)} {unread(room) > 0 && <span class="badge">{unread(room)}</span>}
            </button>
          ))}
      </div>
      <div class="lines" ref={scroller} tabIndex={0} role="log">
        {tab === "log" && first > 0 && (
          <button
            type="button"
            onClick={() => setEarlier(earlier + LINES_SHOWN)}
          >
            Earlier lines
          </button>
        )}
        {tab === "log"
          ? log.slice(first).map((entry, index) => <Line key={first + index} game={game} entry={entry} />)
          : chat.map(({ seat, name, text }, index) => (
            <p key={index}>
              <b>{name ? `${name} (${capital(seat)})` : capital(seat)}:</b> {text}
            </p>
          ))}
      </div>
      {tab === "chat" && <Muting link={link} />}
      {tab !== "log" && (
        <form class="copy" onSubmit={say}>
          <input
            aria-label="Message"
            name="text"
            autocomplete="off"
            placeholder={tab === "team" ? "Say something to your team" : "Say something to both sides"}
            maxLength={500}
            required
          />
          <button type="submit">Send</button>
        </form>
      )}
    </section>
  );
}

function Muting({ link }: { link: Connection }) {
  const { players, seats } = link.report.value!;
  const spoke = (seat: string) => link.chat.value.some((remark) => remark.seat === seat);
  const others = Object.entries(players).filter(([seat, { id }]) =>
    id && !seats.includes(seat) && spoke(seat)
  );
  return (
    <div class="muting">
      {others.map(([seat, { id, name }]) => (
        <button
          type="button"
          class="quiet small"
          key={seat}
          onClick={() =>
            setMuted(id!, !(id! in muted.value)).catch((problem) => link.problem.value = problem)}
        >
          {id! in muted.value ? "Unmute" : "Mute"} {name}
        </button>
      ))}
    </div>
  );
}

/** Drawn once, since every order and every step of a replay shows the same lines again. */
function Line({ game, entry }: { game: string; entry: LogEntry }) {
  return useMemo(() => (
    <p class={entry.heading ? "turn" : ""} {...pointsAt(entry)}>
      <Cited game={game} entry={entry} />
    </p>
  ), [entry]);
}

/** For the action bar: the line that was tapped, or else the last that tells of something. */
export function LatestLine({ lines }: { lines: LogEntry[] }) {
  const entry = tappedLine.value ?? lines.findLast(({ heading }) => !heading);
  return entry ? <span {...pointsAt(entry)}>{entry.text}</span> : null;
}
