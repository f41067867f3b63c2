/** The log and the chat. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { capital } from "../words.ts";
import type { Connection } from "./connection.ts";
import { Cited } from "./rules.tsx";

const LINES_SHOWN = 300;

export function Talk({ link, game, log }: { link: Connection; game: string; log: string[] }) {
  const [tab, setTab] = useState<"log" | "team" | "chat">("log");
  const [shown, setShown] = useState(LINES_SHOWN);
  const said = (room: string) => link.chat.value.filter(({ team }) => team === (room === "team"));
  const rooms = link.report.value?.slow?.briefing ? ["team", "chat"] as const : ["chat"] as const;
  const chat = said(tab), read = useRef({ log: 0, team: 0, chat: 0 });
  const scroller = useRef<HTMLDivElement>(null);
  read.current[tab] = chat.length;
  useLayoutEffect(() => void (scroller.current!.scrollTop = 1e9), [tab, log.length, chat.length]);
  const unread = (room: "team" | "chat") => said(room).length - read.current[room];
  const first = Math.max(0, log.length - shown);

  async function say(event: SubmitEvent) {
    event.preventDefault();
    const input = (event.currentTarget as HTMLFormElement).querySelector("input")!;
    if (await link.ask("chat", { seat: link.seat, text: input.value, team: tab === "team" }) !== undefined) {
      input.value = "";
    }
  }
  return (
    <section class="talk" aria-label="Log and chat">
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
          <button type="button" onClick={() => setShown(shown + LINES_SHOWN)}>Earlier lines</button>
        )}
        {tab === "log"
          ? log.slice(first).map((line, index) => (
            <p key={first + index} class={/^(Turn|Round) \d/.test(line) ? "turn" : ""}>
              <Cited game={game} line={line} />
            </p>
          ))
          : chat.map(({ seat, name, text }, index) => (
            <p key={index}>
              <b>{name ? `${name} (${capital(seat)})` : capital(seat)}:</b> {text}
            </p>
          ))}
      </div>
      {tab !== "log" && (
        <form class="copy" onSubmit={say}>
          <input
            aria-label="Message"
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
