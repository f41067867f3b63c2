/** Players' own pictures of cards and figures. The host says which ones a viewer may have. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { call } from "../api.ts";
import type { Connection } from "../shell/connection.ts";
import { useLoaded } from "../ui/parts.tsx";
import { library } from "./items.ts";

export type Codes = Record<string, string>;

export const addressOf = (code: string) => `api/pictures/${code}`;
const lookUp = (codes: Codes, name: string) =>
  Object.hasOwn(codes, name) ? addressOf(codes[name]) : undefined;

/** For building a list. */
export function useOwnPictures(game: string, isWanted = true) {
  const count = isWanted && library.value?.pictures[game];
  const [codes = {}] = useLoaded(() => count ? call<Codes>(`library/pictures/${game}`) : undefined, [
    game,
    count,
  ]);
  return (name: string) => lookUp(codes, name);
}

const atTable = signal<Codes>({});
/** Milliseconds, so that a quick run of moves asks only once. */
const ASK_AFTER = 120;

/** Keeps `pictureOf` up to date with a table. A picture that was once shown stays, for the replay. */
export function useTablePictures(link: Connection, isWanted: boolean) {
  useEffect(() => () => void (atTable.value = {}), [link]);
  useEffect(() => {
    if (!isWanted) return;
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const path = `tables/${link.id}/pictures${link.seat ? `?seat=${link.seat}` : ""}`;
      const codes = await call<Codes>(path, link.token).catch(() => ({})), known = atTable.peek();
      const isNew = Object.entries(codes).some(([name, code]) => known[name] !== code);
      if (isCurrent && isNew) atTable.value = { ...known, ...codes };
    }, ASK_AFTER);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [link, link.report.value?.view, isWanted]);
}

/** The address of the picture for a card or figure that is in view at the open table. */
export const pictureOf = (name: string) => lookUp(atTable.value, name);
