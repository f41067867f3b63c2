/** Cards known by a deck line's details, as a card list: those that a browser once kept, or that a table keeps. */
import type { KeptItems } from "../../library/moving_in.ts";
import { readStats } from "./stats.tsx";

export function row([title, details]: [string, string]) {
  const { type, cost, atk, def, team, keywords, rest } = readStats(details);
  const text = rest.filter((cell) => cell.startsWith("text ")).map((cell) => cell.slice(5)).join("\n");
  // A card whose text was never given is carried out by hand, and must not become one that has no text.
  const isByHand = rest.includes("manual") || !rest.length;
  return [
    title,
    type,
    cost,
    atk,
    def,
    team,
    keywords.join(", "),
    [text, isByHand && BY_HAND].filter(Boolean).join("\n"),
  ];
}

const BY_HAND = "The players carry out its text.";
export const HEADER = ["Name", "Type", "Cost", "ATK", "DEF", "Team", "Keywords", "Text"];
export const csv = (rows: string[][]) =>
  rows.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",")).join("\n");

export const keptItems: KeptItems = {
  "lists.vs.cards": (cards: Record<string, string>) => {
    const rows = Object.entries(cards).map(row);
    return rows.length ? [{ kind: "cards", name: "My cards", text: csv([HEADER, ...rows]) }] : [];
  },
};
