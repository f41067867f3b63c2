/** A table that waits for players: an open one, a challenge or a rematch. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { call } from "../api.ts";
import type { Clock, GameCard, Offer, Particulars, TableReport } from "../api.gen.ts";
import { notify } from "../attention.ts";
import { useLoaded } from "../ui/parts.tsx";
import { termsOf } from "../ui/settings.tsx";
import { capital, claimTerms, pace } from "../words.ts";
import type { Connection } from "./connection.ts";

export const isPending = ({ offer, result }: TableReport) =>
  !result && offer !== null && Boolean(offer.open.length || offer.undecided.length || offer.declined);

export const mustAnswer = (report: TableReport) =>
  isPending(report) && !report.offer!.declined && report.role === "player" &&
  report.seats.some((seat) => report.offer!.undecided.includes(seat));

export const playersAt = ({ players }: TableReport, seats: string[]) =>
  new Intl.ListFormat("en").format(seats.map((seat) => players[seat].name || capital(seat)));

type Terms = { card: GameCard; offer: Offer; clock: Clock | null; options: Record<string, unknown> };

export function OfferTerms(
  { card, offer, clock, options, children }: Terms & { children?: ComponentChildren },
) {
  const late = clock &&
    (clock.misses > 1 ? `A late move is passed, and ${clock.misses} in a row lose.` : "A late move loses.");
  return (
    <>
      {offer.note && (
        <p>
          <q>{offer.note}</q>
        </p>
      )}
      <ul class="terms">
        {children}
        <li>{offer.rated ? "Rated" : "Not rated"}</li>
        <li>
          {pace(offer.live, clock)}. <small>{late} {claimTerms(offer.live, clock !== null)}</small>
        </li>
        {termsOf(card.settings, options).map((term) => <li key={term}>{term}</li>)}
      </ul>
    </>
  );
}

type Props = { link: Connection; report: TableReport; card: GameCard };

/** Whoever waits in another window is told when the last player has sat down. */
export function useNewsOfStart({ link, report, card }: Props) {
  const pending = isPending(report), was = useRef(pending);
  useEffect(() => {
    if (was.current && !pending && report.seat) {
      notify(link.id, "Your game has begun", card.title).catch(() => {});
    }
    was.current = pending;
  }, [pending]);
}

export function Offered({ link, report, card }: Props) {
  const offer = report.offer!, asked = mustAnswer(report), rematch = offer.kind === "rematch";
  const [about] = useLoaded(() => asked ? link.ask<Particulars>("particulars") : undefined, []);
  const named = (seats: string[]) => playersAt(report, seats);
  async function answer(answer: string) {
    try {
      await call(`tables/${link.id}/offer`, link.token, { answer });
      const stillHere = location.hash.includes(link.id);
      if (answer !== "accept" && stillHere) location.replace(offer.kind === "open" ? "#/lobby" : "#/");
    } catch (problem) {
      link.problem.value = problem as typeof link.problem.value;
    }
  }
  if (asked) {
    return (
      <>
        <h2>{named([offer.by])} {rematch ? "offers a rematch" : "challenges you"}</h2>
        {about && (
          <OfferTerms card={card} offer={offer} clock={about.clock} options={about.terms.options}>
            <li>You play {capital(report.seats[0])}</li>
          </OfferTerms>
        )}
        <div class="row answers">
          <button type="button" class="primary" onClick={() => answer("accept")}>Accept</button>
          <button type="button" onClick={() => answer("decline")}>Decline</button>
        </div>
      </>
    );
  }
  const own = report.role === "player" && report.seats.some((seat) => !offer.undecided.includes(seat));
  return (
    <>
      <h2>
        {offer.declined
          ? `${named([offer.declined])} declined`
          : offer.undecided.length
          ? `Waiting for ${named(offer.undecided)} to accept`
          : "Waiting for someone to sit down"}
      </h2>
      {own && !offer.declined && (
        <p>
          {offer.open.length === 0
            ? `The ${
              rematch ? "rematch" : "challenge"
            } is among their tables. No clock runs until they accept${
              offer.live ? ", which they can while you are on this site" : ""
            }.`
            : offer.live
            ? "Your table is in the lobby for as long as you are on this site."
            : "Your table is in the lobby. You can leave: it stays under Your tables."}
          {offer.rated && !report.seat && " You will see your side once the game begins."}
        </p>
      )}
      {own && (
        <div class="row">
          <button type="button" onClick={() => answer("withdraw")}>
            {offer.declined ? "Close the table" : "Withdraw"}
          </button>
          <a class="button" href="#/lobby">To the lobby</a>
        </div>
      )}
    </>
  );
}
