/** What this browser remembers: tokens that its profile cannot stand for, and drafts. */

export function kept<T>(key: string, empty: T) {
  return {
    get: (): T => JSON.parse(localStorage.getItem(`tablejudge.${key}`) ?? "null") ?? empty,
    set: (value: T) => localStorage.setItem(`tablejudge.${key}`, JSON.stringify(value)),
  };
}

export function forgetEverything() {
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage)) if (key.startsWith("tablejudge.")) storage.removeItem(key);
  }
}

export const operatorKey = kept("operator", "");
export const tokens = kept<Record<string, string>>("tokens", {});
export const claimNonce = (code: string) => kept(`claim.${code}`, "");
export const lineUpDraft = (table: string, seat: string) =>
  kept<{ crews: Record<string, string[]>; secret: boolean } | null>(`line-up.${table}.${seat}`, null);

export const keepToken = (table: string, token: string) => tokens.set({ ...tokens.get(), [table]: token });

export const forgetTokens = (tables: string[]) =>
  tokens.set(Object.fromEntries(Object.entries(tokens.get()).filter(([table]) => !tables.includes(table))));

/** What to call a table with. "me" asks for the place that this browser's profile holds there. */
export const tokenFor = (table: string) => tokens.get()[table] ?? "me";
