/** One viewer's live link to a table. After a drop it resumes from the lines that it already has. */
import { batch, effect, signal } from "@preact/signals";
import { call, Problem } from "../api.ts";
import type { LogEntry, Preview, Remark, TableReport } from "../api.gen.ts";
import type { Cue } from "../games/index.ts";
import { guardUntil, ignoreTap } from "../ui/taps.tsx";

/** Milliseconds: between looks at the clock, the gap that shows the device has slept, and the wait for a stored order's report. */
const TICK = 3000, SLEPT = 10_000, REPORT_WAIT = 3000;

export class Connection {
  readonly report = signal<TableReport | null>(null);
  readonly log = signal<LogEntry[]>([]);
  readonly chat = signal<Remark[]>([]);
  readonly cues = signal<Cue[]>([]);
  readonly online = signal(false);
  readonly busy = signal(false);
  /** The latest refusal, until the next order. */
  readonly problem = signal<Problem | null>(null);
  /** Why this viewer cannot be at the table at all. */
  readonly failure = signal<Problem | null>(null);
  #socket?: WebSocket;
  #closed = new AbortController();
  #retry?: ReturnType<typeof setTimeout>;
  #cueCount = 0;

  /** With no seat `chosen`, the host shows a person their only seat, or else a spectator's view. */
  constructor(readonly id: string, readonly token: string, readonly chosen: string | null) {
    this.#open(200);
    this.#reopenAfterSleep();
  }

  /** A socket that slept with its device may be dead and never say so. A new one costs little. */
  #reopenAfterSleep() {
    const { signal } = this.#closed, reopen = () => document.hidden || this.#open(200);
    let awake = Date.now();
    const ticking = setInterval(() => {
      if (Date.now() - awake > SLEPT) reopen();
      awake = Date.now();
    }, TICK);
    signal.addEventListener("abort", () => clearInterval(ticking));
    document.addEventListener("visibilitychange", reopen, { signal });
    addEventListener("online", reopen, { signal });
  }

  #drop() {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
  }

  get seat() {
    return this.report.value?.seat ?? null;
  }

  #open(delay: number) {
    if (this.#closed.signal.aborted || this.failure.peek()) return;
    this.#drop();
    const url = new URL(`api/tables/${this.id}/live`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    url.search = `events=true&since=${this.log.peek().length}&chat=${this.chat.peek().length}`;
    if (this.chosen) url.searchParams.set("seat", this.chosen);
    this.#socket = new WebSocket(url, ["tablejudge", this.token]);
    this.#socket.onmessage = ({ data }: MessageEvent<string>) => {
      delay = 200;
      this.#receive(JSON.parse(data) as TableReport);
    };
    this.#socket.onclose = ({ code, reason }) => {
      this.online.value = false;
      if (code >= 4000) this.failure.value = new Problem(reason, null, code - 4000);
      else this.#retry = setTimeout(() => this.#open(Math.min(delay * 1.5, 4000)), delay);
    };
  }

  #receive(report: TableReport) {
    const cues = report.cues.map((data) => ({ id: String(this.#cueCount++), data }));
    batch(() => {
      this.log.value = [...this.log.value.slice(0, report.since), ...report.events!];
      this.chat.value = [...this.chat.value.slice(0, report.chat_since), ...report.chat];
      if (cues.length) this.cues.value = [...this.cues.value.slice(-30), ...cues];
      const unanswered = this.problem.value &&
        (!this.problem.value.status || this.problem.value.status >= 500);
      if (unanswered || report.ticket !== this.report.value?.ticket) this.dismiss();
      this.report.value = report;
      this.online.value = true;
    });
  }

  dismiss = () => void (this.problem.value = null);

  close() {
    this.#closed.abort();
    this.#drop();
    this.online.value = false;
  }

  /** A call about this table. A refusal is shown to the player, and gives undefined. */
  async ask<T>(path: string, body?: object): Promise<T | undefined> {
    try {
      return await call<T>(`tables/${this.id}/${path}`, this.token, body);
    } catch (problem) {
      this.problem.value = problem as Problem;
    }
  }

  /** Resolves once the table shows the order's effect, so that another may follow at once. */
  play = (order: string): Promise<boolean> => {
    if (this.busy.value) {
      // It was chosen on a table that is about to change, so it is not kept for later.
      ignoreTap("Not sent: your last order is still on its way");
      return Promise.resolve(false);
    }
    const shown = this.#order(order);
    guardUntil(shown);
    return shown;
  };

  async #order(order: string) {
    const decision = this.report.value!.ticket;
    this.busy.value = true;
    this.problem.value = null;
    const stored = await this.ask("orders", { seat: this.seat, decision, order });
    if (stored) {
      const silence = setTimeout(() => this.#open(200), REPORT_WAIT);
      await until(() => this.report.value!.ticket !== decision || !this.online.value);
      clearTimeout(silence);
    }
    this.busy.value = false;
    return Boolean(stored);
  }

  preview = (order: string | object, quietly = false): Promise<Preview | undefined> => {
    const body = { seat: this.seat, order };
    if (quietly) return call<Preview>(`tables/${this.id}/preview`, this.token, body).catch(() => undefined);
    this.problem.value = null;
    return this.ask("preview", body);
  };
}

async function until(condition: () => boolean) {
  let stop = () => {};
  await new Promise<void>((done) => stop = effect(() => void (condition() && done())));
  stop();
}
