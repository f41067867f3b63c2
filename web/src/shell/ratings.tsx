/** At a rated table, each player's rating and, once the game is over, how it changed. */
import { call } from "../api.ts";
import type { RatingChange, TableReport } from "../api.gen.ts";
import { useLoaded } from "../ui/parts.tsx";
import type { Connection } from "./connection.ts";

export function Change({ before, after }: RatingChange) {
  const gain = (after ?? before) - before;
  return (
    <span>
      {after ?? before} {after !== null && (
        <b style={{ color: `var(--${gain < 0 ? "warn" : "accent"})` }}>
          {gain < 0 ? "−" : "+"}
          {Math.abs(gain)}
        </b>
      )}
    </span>
  );
}

export function Ratings({ link, report }: { link: Connection; report: TableReport }) {
  const { offer, result, players } = report;
  const [ratings] = useLoaded(
    () =>
      offer?.rated ? call<Record<string, RatingChange>>(`tables/${link.id}/ratings`, link.token) : undefined,
    [result !== null, offer?.open.length],
  );
  const seats = Object.keys(players).filter((seat) => ratings?.[seat]);
  return seats.length === 0 ? null : (
    <section class="ratings" aria-label="Ratings">
      <span class="muted">Rated</span>
      {seats.map((seat) => (
        <span key={seat}>
          <a href={`#/player/${players[seat].id}`}>{players[seat].name}</a> <Change {...ratings![seat]} />
        </span>
      ))}
    </section>
  );
}
