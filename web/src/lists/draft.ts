/** A list while it is built. The host makes each change to its text and checks it, one request at a time. */
import { signal } from "@preact/signals";
import type { Problem } from "../api.ts";
import type { CheckedList } from "../api.gen.ts";
import { joined, type Tap } from "./rows.ts";

export type Ask = (body: { text: string; changes: Tap[] }) => Promise<CheckedList>;

const MOST_CHANGES = 100, RETRY_MILLISECONDS = 1500;

/** A tap is saved only once the host has made it a change of text, so leaving before that would lose it. */
const withTaps = new Set<Draft>();
addEventListener("beforeunload", (event) => void (withTaps.size && event.preventDefault()));

export class Draft {
  /** The host's last reading, which may be of an earlier text. */
  readonly checked = signal<CheckedList | undefined>(undefined);
  /** The taps that `checked` does not include. */
  readonly taps = signal<Tap[]>([]);
  readonly problem = signal<Problem | undefined>(undefined);
  /** Whether the host has said all that it will about the text and the taps. */
  readonly isSettled = signal(false);
  text?: string;
  onText = (_: string) => {};
  #ask?: Ask;
  #version = 0;
  #isAsking = false;
  #isClosed = false;

  /** Checks against other content from now on. */
  use(ask: Ask) {
    this.#ask = ask;
    this.#changed();
  }

  /** Another list has been opened, so taps that were meant for the last one lapse. */
  open(text: string) {
    this.text = text;
    this.taps.value = [];
    this.#changed();
  }

  type(text: string) {
    this.onText(this.text = text);
    this.#changed();
  }

  tap(...taps: Tap[]) {
    this.taps.value = [...this.taps.peek(), ...taps];
    withTaps.add(this);
    this.#work();
  }

  close() {
    this.#isClosed = true;
  }

  #changed() {
    this.#version++;
    this.#work();
  }

  async #work() {
    if (this.#isAsking || !this.#ask || this.text === undefined) return;
    this.#isAsking = true;
    this.isSettled.value = false;
    while (!await this.#askOnce());
    withTaps.delete(this);
    this.#isAsking = false;
    this.isSettled.value = true;
  }

  /** Whether nothing is left to ask. */
  async #askOnce() {
    const version = this.#version, text = this.text!, sent = this.taps.peek().slice(0, MOST_CHANGES);
    const changes = joined(sent).map(({ cost: _, ...change }) => change);
    try {
      const answer = await this.#ask!({ text, changes });
      if (version !== this.#version) return false;
      this.checked.value = answer;
      this.problem.value = undefined;
      if (answer.text !== text) this.onText(this.text = answer.text);
    } catch (error) {
      if (version !== this.#version) return false;
      const { status } = this.problem.value = error as Problem;
      if (!this.#isClosed && (!status || status === 429 || status > 501)) { // the taps wait for the host
        await new Promise((done) => setTimeout(done, RETRY_MILLISECONDS));
        return false;
      }
      if (this.checked.peek()?.text !== text) this.checked.value = undefined;
    }
    this.taps.value = this.taps.peek().slice(sent.length);
    return !this.taps.peek().length;
  }
}
