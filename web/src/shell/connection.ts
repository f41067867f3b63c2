/** One viewer's live link to a table. After a drop it resumes from the lines that it already has. */
import { batch, effect, signal } from "@preact/signals";
import { call, Problem } from "../api.ts";
import type { LogEntry, Preview, Remark, TableReport } from "../api.gen.ts";
import type { Cue } from "../games/index.ts";
import { guardUntil, ignoreTap } from "../ui/taps.tsx";

export class Connection {
  readonly report = signal<TableReport | null>(null);
  readonly log = signal<LogEntry[]>([]);
  /** How long the log was at this viewer's last order. */
  readonly acted = signal(0);
  readonly chat = signal<Remark[]>([]);
  readonly cues = signal<Cue[]>([]);
  readonly online = signal(false);
  readonly busy = signal(false);
  /** The latest refusal, until the next order. */
  readonly problem = signal<Problem | null>(null);
  /** Why this viewer cannot be at the table at all. */
  readonly failure = signal<Problem | null>(null);
  #socket?: WebSocket;
  #closed = false;
  #cueCount = 0;

  /** With no seat `chosen`, the host shows a person their only seat, or else a spectator's view. */
  constructor(readonly id: string, readonly token: string, readonly chosen: string | null) {
    this.#open(200);
  }

  get seat() {
    return this.report.value?.seat ?? null;
  }

  #open(delay: number) {
    if (this.#closed) return;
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
      else setTimeout(() => this.#open(Math.min(delay * 1.5, 4000)), delay);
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
    this.#closed = true;
    this.#socket?.close();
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
    const lines = this.log.value.length;
    const stored = await this.ask("orders", { seat: this.seat, decision, order });
    if (stored) await until(() => this.report.value!.ticket !== decision || !this.online.value);
    batch(() => {
      if (this.log.value.length > lines) this.acted.value = lines;
      this.busy.value = false;
    });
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
