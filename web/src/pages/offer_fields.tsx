/** The part of the new-table form that is for a table offered to anyone, or to a player by name. */
import { claimTerms, pace } from "../words.ts";

export const ANYONE = "anyone", BY_NAME = "player:";
export const isOffered = (who: string) => who === ANYONE || who.startsWith(BY_NAME);

const PACES =
  ([[true, 1 / 6], [true, 1 / 20], [true, 0], [false, 24], [false, 72], [false, 168], [false, 0]] as const)
    .map(([live, hours]) => ({ live, clock: hours ? { hours, misses: 3 } : null }));

/** Someone who is challenged by name may well be away. */
export const usualOffer = (against: string) => ({
  ...PACES[against === ANYONE ? 0 : 4],
  rated: false,
  note: "",
});
type Offer = ReturnType<typeof usualOffer>;

export function OfferFields(
  { offer, set, open }: { offer: Offer; set: (offer: Offer) => void; open: boolean },
) {
  const { live, clock, rated, note } = offer;
  return (
    <>
      <label>
        Pace
        <select
          value={pace(live, clock)}
          onChange={(event) => set({ ...offer, ...PACES[event.currentTarget.selectedIndex] })}
        >
          {PACES.map(({ live, clock }) => pace(live, clock)).map((words) => (
            <option key={words}>{words}</option>
          ))}
        </select>
        <small>
          {live && `It can be ${open ? "taken" : "accepted"} while you are on this site. `}
          {clock && "A late move is passed, and three in a row lose. "}
          {claimTerms(live, clock !== null)}
        </small>
      </label>
      <label class="check">
        <input type="checkbox" checked={rated} onChange={() => set({ ...offer, rated: !rated })} />
        <span>
          Rated{" "}
          <small>
            The result goes on your record and the ladder. Only this host's own cards and values are used.
          </small>
        </span>
      </label>
      <label>
        Note (optional)
        <input
          maxLength={200}
          autocomplete="off"
          placeholder="New to this game, and happy to learn"
          value={note}
          onInput={(event) => set({ ...offer, note: event.currentTarget.value })}
        />
        {open && (
          <small>Anyone on this host can see the table and watch the game. Your secrets stay hidden.</small>
        )}
      </label>
    </>
  );
}
