/** Calls to the host. Addresses are relative, so the client also works under a proxy's sub-path. */
import type { Lobby } from "./api.gen.ts";
import { operatorKey } from "./memory.ts";

export class Problem extends Error {
  constructor(message: string, readonly rule: string | null = null, readonly status = 0) {
    super(message);
  }
}

export async function call<T>(path: string, token?: string, body?: object): Promise<T> {
  const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
  if (operatorKey.get()) headers["Operator-Key"] = operatorKey.get();
  const sent = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { headers, ...sent }).catch(() => {
    throw new Problem("the host cannot be reached; is it still running?");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw new Problem(answer?.message ?? "the host is not answering", answer?.rule, response.status);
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
