/** What the lobby, the ladder and a player's page share. */
import { useEffect, useState } from "preact/hooks";
import { call, type Problem } from "../../api.ts";
import type { Listing, Rating } from "../../api.gen.ts";
import "./lobby.css";

const EVERY = 3000;

export function useListing() {
  const [[listing, problem], set] = useState<[Listing?, Problem?]>([]);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>, wanted = true;
    async function load() {
      if (!document.hidden) {
        await call<Listing>("lobby").then(
          (found) => set([found]),
          (problem) => set(([last]) => [last, problem]),
        );
      }
      if (wanted) timer = setTimeout(load, EVERY);
    }
    load();
    return () => (wanted = false, clearTimeout(timer));
  }, []);
  return [listing, problem] as const;
}

export function Points({ rating }: { rating?: Rating | null }) {
  if (!rating) return null;
  return (
    <span class="points" title={rating.provisional ? "Provisional: fewer than five rated games" : "Rating"}>
      {rating.points}
      {rating.provisional && "?"}
    </span>
  );
}

export const tally = ({ won, lost, drawn }: Rating) =>
  `${won} won, ${lost} lost${drawn ? `, ${drawn} drawn` : ""}`;

export function Tabs({ at, game }: { at: "lobby" | "ladder"; game: string }) {
  return (
    <nav class="lobby-tabs" aria-label="Lobby">
      <a href="#/lobby" aria-current={at === "lobby" ? "page" : undefined}>Tables</a>
      <a href={`#/ladder/${game}`} aria-current={at === "ladder" ? "page" : undefined}>Ladders</a>
    </nav>
  );
}
