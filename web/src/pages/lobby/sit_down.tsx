/** An open table's terms. Looking takes no seat: only the button does. */
import { useState } from "preact/hooks";
import { call, type Problem } from "../../api.ts";
import type { Invitation, Lobby, Seated } from "../../api.gen.ts";
import { forgetTokens } from "../../memory.ts";
import { ensurePlayer, me } from "../../player.ts";
import { CustomTerms } from "../../shell/custom.tsx";
import { OfferTerms } from "../../shell/offer.tsx";
import { NameField } from "../../ui/name_field.tsx";
import { Alert, Dialog, useLoaded } from "../../ui/parts.tsx";
import { capital, who } from "../../words.ts";

export function SitDown({ lobby, id }: { lobby: Lobby; id: string }) {
  const path = `tables/${id}/seat`, close = () => location.replace("#/lobby");
  const [invite, failure] = useLoaded(() => call<Invitation>(path), []);
  const [problem, setProblem] = useState<Problem>();
  if (!invite) {
    return failure
      ? (
        <Dialog title="That seat is not free" onClose={close}>
          <Alert problem={failure} />
        </Dialog>
      )
      : null;
  }

  async function sit() {
    await ensurePlayer();
    await call<Seated>(path, undefined, {});
    forgetTokens([id]); // a spectator's link would hide the seat
    location.replace(`#/table/${id}`);
  }
  const card = lobby.games.find(({ name }) => name === invite.terms.game)!;
  const seated = Object.entries(invite.players).filter(([, { kind }]) => kind !== "invited");
  return (
    <Dialog title={`Play ${capital(invite.seat)} in ${card.title}`} onClose={close}>
      <form class="form" onSubmit={(event) => (event.preventDefault(), sit().catch(setProblem))}>
        <OfferTerms card={card} offer={invite.offer!} clock={invite.clock} options={invite.terms.options}>
          {seated.map(([seat, player]) => (
            <li key={seat}>
              {capital(seat)}: {player.id ? <a href={`#/player/${player.id}`}>{player.name}</a> : who(player)}
            </li>
          ))}
          <li>Anyone on this host can watch. Your secrets stay hidden.</li>
        </OfferTerms>
        <CustomTerms changes={invite.terms.custom} open />
        {seated.some(([, player]) => player.id === me.value?.id)
          ? (
            <p class="notice">
              You are already <a href={`#/table/${id}`}>at this table</a>.
            </p>
          )
          : (
            <>
              <NameField />
              <div class="row last">
                <Alert problem={problem} />
                <button type="submit" class="primary">Take this seat</button>
                <a href={`#/rules/${card.name}`} target="_blank">How to play</a>
              </div>
            </>
          )}
      </form>
    </Dialog>
  );
}
