/** An example as the end of a link, so that sharing one stores nothing on the host. */
import type { Example } from "../api.gen.ts";
import { lobby, Problem } from "../api.ts";

export type DraftExample = Partial<Example> & Pick<Example, "title" | "rules" | "steps">;

const piped = (data: BlobPart, stream: CompressionStream) =>
  new Response(new Blob([data]).stream().pipeThrough(stream));

export const newExample = (start: Partial<Example>): DraftExample => (
  { title: "What if", rules: [], steps: [], seed: Math.floor(Math.random() * 1e9), ...start }
);

/** It opens after step `at`, or else after the last. */
export async function hashFor(game: string, example: DraftExample, at = example.steps.length) {
  const version = (await lobby).games.find(({ name }) => name === game)?.version;
  const packed = await piped(JSON.stringify({ version, ...example }), new CompressionStream("deflate"))
    .arrayBuffer();
  const text = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const data = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#/desk/${game}/position/${data}${at < example.steps.length ? `/${at}` : ""}`;
}

export async function unpack(text: string): Promise<DraftExample> {
  try {
    const packed = Uint8Array.from(
      atob(text.replaceAll("-", "+").replaceAll("_", "/")),
      (c) => c.charCodeAt(0),
    );
    return newExample({ version: 1, ...await piped(packed, new DecompressionStream("deflate")).json() });
  } catch {
    throw new Problem("this link is cut short or damaged; ask for it again");
  }
}
