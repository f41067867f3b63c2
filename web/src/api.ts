/** Calls to the host. Addresses are relative, so the client also works under a proxy's sub-path. */
import { signal } from "@preact/signals";
import type { Lobby } from "./api.gen.ts";
import { operatorKey } from "./memory.ts";
import { guardUntil } from "./ui/taps.tsx";

export class Problem extends Error {
  /** For a call that did not reach the host: whether a later one has. */
  readonly past = signal(false);

  constructor(message: string, readonly rule: string | null = null, readonly status = 0) {
    super(message);
  }
}

/** Requests that make something new each time, unless the host is told that one is a repeat. */
const CREATES = /^(tables|competitions|tables\/[^/]+\/chat)$/;
/** The Idempotency-Key of each such request that has had no answer yet. */
const unanswered = new Map<string, string>();

let unreached: Problem[] = [];

export function call<T>(path: string, token?: string, body?: object): Promise<T> {
  const answer = send<T>(
    path,
    token,
    body instanceof Blob || body instanceof FormData ? body : JSON.stringify(body),
  );
  if (body) guardUntil(answer);
  return answer;
}

/** For a call that no tap made, so that it holds up none. */
export const poll = <T>(path: string, body: object, token?: string) =>
  send<T>(path, token, JSON.stringify(body));

async function send<T>(path: string, token?: string, body?: Blob | FormData | string): Promise<T> {
  const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
  if (operatorKey.get()) headers["Operator-Key"] = operatorKey.get();
  const request = CREATES.test(path) ? `${path} ${token} ${body}` : "";
  if (request) {
    headers["Idempotency-Key"] = unanswered.get(request) ??
      crypto.getRandomValues(new Uint32Array(6)).join("-");
    unanswered.set(request, headers["Idempotency-Key"]);
  }
  const unreachable = () => {
    unreached = [...unreached.slice(-20), new Problem("the host cannot be reached; is it still running?")];
    throw unreached.at(-1);
  };
  const response = await fetch(`api/${path}`, { headers, body, method: body === undefined ? "GET" : "POST" })
    .catch(unreachable);
  const answer: unknown = await response.json().catch(() =>
    response.ok && response.status !== 204 ? unreachable() : null
  );
  // A proxy that gave up waiting answers 502 or 504, though the host may have acted.
  if (response.status < 500) {
    unanswered.delete(request);
    for (const problem of unreached.splice(0)) problem.past.value = true;
  }
  if (response.ok) return answer as T;
  const refusal = answer as { message?: string; rule?: string } | null;
  throw new Problem(refusal?.message ?? "the host is not answering", refusal?.rule, response.status);
}

/** The host decodes the file, so that every encoding is read as it is in the terminal. */
export async function readFile(file: File): Promise<string> {
  return (await call<{ text: string }>("text", undefined, file)).text;
}

export function saveFile(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const lobby: Promise<Lobby> = call("games");
