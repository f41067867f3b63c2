/** An invite. Opening the link claims nothing: only the button does. */
import { useState } from "preact/hooks";
import { call, type Problem } from "../api.ts";
import type { Invitation, Lobby, Seated } from "../api.gen.ts";
import { claimNonce } from "../memory.ts";
import { ensurePlayer, me, sitDown, typedName } from "../player.ts";
import { CustomTerms } from "../shell/custom.tsx";
import { Alert, Header, Pending, useLoaded } from "../ui/parts.tsx";
import { termsOf } from "../ui/settings.tsx";
import { StartPosition } from "../shell/start_position.tsx";
import { botTitle, capital, claimTerms } from "../words.ts";
import { heldPlace } from "./held_place.ts";
import { NameField } from "../ui/name_field.tsx";

export function Join({ lobby, id, code }: { lobby: Lobby; id: string; code: string }) {
  const path = `tables/${id}/invite`, nonce = claimNonce(code);
  const [invite, failure] = useLoaded(() => call<Invitation>(path, code), []);
  const [seated, unchecked] = useLoaded(() => heldPlace(id), []);
  const [problem, setProblem] = useState<Problem>();
  if (!invite || seated === undefined) return <Pending problem={failure ?? unchecked} />;

  const page = invite.seat ? "table" : "competition";
  const yours = invite.claimed && seated &&
    (invite.name ? seated.slow?.you?.name === invite.name : seated.seats.includes(invite.seat));

  function claim() {
    nonce.set(nonce.get() || crypto.getRandomValues(new Uint32Array(6)).join("-"));
    // A closed host makes no profile, but the invite still gives its seat.
    const ready = lobby.closed && !me.value ? Promise.resolve() : ensurePlayer();
    ready.then(() => call<Seated>(path, code, { name: typedName.value, nonce: nonce.get() }))
      .then(({ token }) => sitDown(id, token, page))
      .then(() => nonce.set(""), setProblem); // or it would give the seat again after signing out
  }
  const { terms, seat, players, claimed, clock, title, name } = invite;
  const card = lobby.games.find(({ name }) => name === terms.game)!;
  const custom = terms.custom.length > 0 || invite.custom_position;
  return (
    <>
      <Header />
      <main class={`page form ${invite.position ? "" : "narrow"}`}>
        <h1>{title ? `Join ${title}` : `Play ${capital(seat)} in ${card.title}`}</h1>
        <p class="muted">
          {title && `A competition of ${card.title}. `}
          {card.blurb} <a href={`#/rules/${card.name}`} target="_blank">How to play</a>
        </p>
        {name && (
          <p>
            This invite is for <b>{name}</b>
            {seat && `, of ${capital(seat)}'s team`}. It works once.
          </p>
        )}
        <ul class="terms" hidden={Boolean(title)}>
          {Object.entries(players).filter(([other]) => other !== seat).map(([other, { kind, name }]) => (
            <li key={other}>
              {capital(other)}: {kind === "bot" ? `the ${botTitle(name)}` : name || "a friend"}
            </li>
          ))}
          {termsOf(card.settings, terms.options).map((term) => <li key={term}>{term}</li>)}
          {!clock && <li>No clock. {claimTerms(false, false)}</li>}
          {clock && (
            <li>
              Clock: {clock.hours} {clock.hours === 1 ? "hour" : "hours"} a move. {clock.misses > 1
                ? `A late move is passed, and ${clock.misses} in a row lose.`
                : "A late move loses."}
            </li>
          )}
        </ul>
        <CustomTerms changes={terms.custom} open />
        <StartPosition invite={invite} />
        {yours
          ? (
            <div class="row">
              <a class="button primary" href={`#/${page}/${id}`}>Back to your seat</a>
            </div>
          )
          : seated && !nonce.get()
          ? (
            <p class="notice">
              This browser is already{" "}
              <a href={`#/table/${id}`}>at this table</a>. The link is for your friend; to try it yourself,
              open it in a private window.
            </p>
          )
          : claimed && !nonce.get()
          ? (
            <p class="alert" role="alert">
              Someone has already taken this seat. If it was not you,{" "}
              {title ? "ask the organiser for a new link" : "ask for a new table"}.
            </p>
          )
          : (
            <>
              {!name && <NameField />}
              <Alert problem={problem} />
              <div class="row">
                <button type="button" class="primary" onClick={claim}>
                  {custom ? "Accept and take this seat" : name ? `I am ${name}` : "Take this seat"}
                </button>
              </div>
            </>
          )}
      </main>
    </>
  );
}
