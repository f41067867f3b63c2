/**
 * An item while it is being edited. Each change is kept in this browser at once, and until the host has it.
 * If the item was meanwhile changed elsewhere, the change goes to a copy, so that both versions survive.
 */
import { batch, signal } from "@preact/signals";
import { call, poll, type Problem } from "../api.ts";
import { changeItem, deleteItem, type Kind, randomId } from "./items.ts";
import type { Item } from "./types.gen.ts";

export type Work = { game: string; kind: Kind; name: string; text: string; settings: Record<string, string> };
type Unsaved = Work & { id: string; after: string[]; writer: string; number: number };

const UNSAVED = "tablejudge.unsaved.", CONFLICT = 409, TOO_MANY = 429;
/** Milliseconds: from a change to its saving, and between tries while the host cannot be reached. */
const SAVE_AFTER = 500, RETRY_AFTER = 3000;

/** Those with a change that the host does not have yet. */
export const unsavedDrafts = signal<Draft[]>([]);

export class Draft {
  readonly work;
  /** Empty until it is first changed. It changes when the draft goes to a copy. */
  readonly id = signal("");
  readonly saved = signal<Item | undefined>(undefined);
  /** Why the latest change is not saved. */
  readonly problem = signal<Problem | undefined>(undefined);
  /** The id of the item that this draft had to leave, since it was changed elsewhere. */
  readonly copiedFrom = signal("");
  readonly writer = randomId();
  /** While its name is being typed, the host's tidier spelling must not replace it. */
  isBeingNamed = false;
  #after: string[] = [];
  #number = 0;
  #unsaved?: Unsaved;
  #timer?: ReturnType<typeof setTimeout>;
  #saving: Promise<void> = Promise.resolve();

  /** One that `isKept` is saved as it changes. Any other lasts only as long as the page. */
  constructor(work: Pick<Work, "game" | "kind"> & Partial<Work>, readonly isKept = true) {
    const { game, kind, name = "", text = "", settings = {} } = work;
    this.work = signal<Work>({ game, kind, name, text, settings });
  }

  static async open(id: string) {
    const unsaved = unsavedDrafts.peek().find((draft) => draft.id.peek() === id);
    if (unsaved) return unsaved;
    const item = await call<Item>(`library/items/${id}`), draft = new Draft(item);
    draft.#show(item);
    return draft;
  }

  /** Save whatever an earlier page of this browser left unsaved. */
  static async resumeAll() {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(UNSAVED))) {
      const unsaved = JSON.parse(localStorage.getItem(key) ?? "null") as Unsaved | null;
      if (!unsaved) continue;
      const draft = new Draft(unsaved);
      draft.id.value = unsaved.id;
      draft.#after = [...unsaved.after, `${unsaved.writer}-${unsaved.number}`].slice(-10);
      draft.#hold(unsaved);
      await draft.save();
    }
  }

  get isSaved() {
    return !unsavedDrafts.value.includes(this);
  }

  change(part: Partial<Work>) {
    batch(() => {
      const work = this.work.value = { ...this.work.peek(), ...part };
      if (!this.isKept) return;
      const id = this.id.value ||= randomId();
      this.#hold({ ...work, id, after: this.#after, writer: this.writer, number: ++this.#number });
      this.#saveIn(SAVE_AFTER);
    });
  }

  /** Resolves once the host has answered, or could not. `problem` then says which. */
  save() {
    clearTimeout(this.#timer);
    return this.#saving = this.#saving.then(() => this.#send());
  }

  /** Save now, even if nothing has been changed yet, or fail. */
  async stored() {
    if (!this.id.peek()) this.change({});
    await this.save();
    if (this.problem.peek()) throw this.problem.peek();
    return this.saved.peek()!;
  }

  /** Catch up with what another tab or device has saved. */
  async refresh() {
    const before = this.saved.peek();
    if (!before || this.#unsaved) return;
    const item = await call<Item>(`library/items/${before.id}`).catch(() => undefined);
    if (item && !this.#unsaved && this.saved.peek() === before && item.revision !== before.revision) {
      this.#show(item);
    }
  }

  async delete() {
    this.#hold(undefined);
    await this.#saving;
    if (this.id.peek()) await deleteItem(this.id.peek());
  }

  #show(item: Item) {
    const { game, kind, name, text, settings } = item;
    this.#after = [item.revision];
    batch(() => {
      this.id.value = item.id;
      this.saved.value = item;
      this.work.value = { game, kind, name, text, settings };
    });
  }

  #saveIn(milliseconds: number) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), milliseconds);
  }

  #hold(unsaved: Unsaved | undefined) {
    const old = this.#unsaved, key = UNSAVED + old?.writer;
    // A resumed draft's writer may be another tab, which is still at work.
    if (old && localStorage.getItem(key) === JSON.stringify(old)) localStorage.removeItem(key);
    this.#unsaved = unsaved;
    unsavedDrafts.value = [
      ...unsavedDrafts.peek().filter((draft) => draft !== this),
      ...unsaved ? [this] : [],
    ];
    try {
      if (unsaved) localStorage.setItem(UNSAVED + unsaved.writer, JSON.stringify(unsaved));
    } catch {
      // The browser has no room for it. It is still sent, and the page says when it is saved.
    }
  }

  async #send(): Promise<void> {
    const sent = this.#unsaved;
    if (!sent) return;
    const { id, ...edit } = sent;
    try {
      const item = await changeItem(`items/${id}`, edit, poll);
      this.#after = [item.revision];
      batch(() => {
        this.saved.value = item;
        this.problem.value = undefined;
        if (this.#unsaved !== sent) return;
        this.#hold(undefined);
        if (!this.isBeingNamed) this.work.value = { ...this.work.peek(), name: item.name };
      });
    } catch (error) {
      const { status } = error as Problem;
      if (status === CONFLICT && this.#unsaved) {
        batch(() => {
          const { name } = this.work.value = {
            ...this.work.peek(),
            name: otherVersion(this.work.peek().name),
          };
          this.copiedFrom.value = id;
          // Two tabs that resume one draft agree on this id, and so make one copy.
          this.#hold({ ...this.#unsaved!, id: this.id.value = id.length < 60 ? `${id}c` : randomId(), name });
        });
        return this.#send();
      }
      this.problem.value = error as Problem;
      if (!status || status >= 500 || status === TOO_MANY) this.#saveIn(RETRY_AFTER);
    }
  }
}

const otherVersion = (name: string) =>
  `${name.replace(/ \(other version\).*/, "").slice(0, 40)} (other version)`;

addEventListener("visibilitychange", () => unsavedDrafts.peek().forEach((draft) => draft.save()));
addEventListener("online", () => unsavedDrafts.peek().forEach((draft) => draft.save()));
