/** Numbers from 0 to 1 that depend only on a name, so that a picture drawn in code is always the same. */
export function seeded(name: string) {
  let state = [...name].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), 2166136261);
  return () => ((state = Math.imul(state, 1664525) + 1013904223 | 0) >>> 8) / 2 ** 24;
}
