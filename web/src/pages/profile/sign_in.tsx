/** A link that signs in, invites or confirms an address. Opening it does nothing: only the button does. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { call, type Problem } from "../../api.ts";
import type { LinkOffer, OtherProfile, SignedIn } from "../../api.gen.ts";
import { keepToken } from "../../memory.ts";
import { me, startAfresh, typedName } from "../../player.ts";
import { NameField } from "../../ui/name_field.tsx";
import { Alert, Header, Pending, useLoaded } from "../../ui/parts.tsx";
import "./profile.css";

export default function SignIn({ code }: { code: string }) {
  const [offer, failure] = useLoaded(() => call<LinkOffer>("sign-in", code), []);
  const [problem, setProblem] = useState<Problem>();
  if (!offer) return <Pending problem={failure} />;
  const { kind, name, address, already, other } = offer;

  const signIn = (merge: boolean) =>
    call<SignedIn>("sign-in", code, { merge, name: typedName.value }).then(({ tokens }) => {
      for (const [table, token] of Object.entries(tokens)) keepToken(table, token);
      startAfresh();
    }, setProblem);
  const primary = (words: string, act: () => unknown) => (
    <button type="button" class="primary" onClick={act}>{words}</button>
  );
  const page = (title: string, body: ComponentChildren, actions: ComponentChildren) => (
    <>
      <Header />
      <main class="page narrow form profile">
        <h1>{title}</h1>
        {body}
        <Alert problem={problem} />
        <div class="row">{actions}</div>
      </main>
    </>
  );
  const cancel = <a class="button" href="#/">Cancel</a>;

  if (kind === "address") {
    const confirm = () => call("sign-in/address", code, {}).then(() => startAfresh(already ? "#/me" : "#/"));
    return page(
      `Are you ${name}?`,
      <p>If so, a link to sign in can be mailed to {address} whenever you need one.</p>,
      [primary("Yes, confirm my address", () => confirm().catch(setProblem)), cancel],
    );
  }
  if (already) {
    return page(
      `You are signed in as ${me.value?.name ?? name}`,
      <p>This link is for {kind === "invitation" ? "someone new" : "another device"}, and is still good.</p>,
      <a class="button primary" href="#/">On to the games</a>,
    );
  }
  if (kind === "invitation") {
    return page("You are invited to play here", <NameField />, primary("Accept", () => signIn(false)));
  }
  return page(
    `Sign in as ${name}?`,
    <>
      <p>Go on only if you are {name}, and made or asked for this link yourself.</p>
      {other && <Merging other={other} name={name} />}
    </>,
    [
      (!other || other.recoverable) &&
      primary(other ? "Sign in, and keep them apart" : "Sign in", () => signIn(false)),
      other && (
        <button type="button" class={other.recoverable ? "" : "primary"} onClick={() => signIn(true)}>
          Sign in, and merge the two
        </button>
      ),
      cancel,
    ],
  );
}

function Merging({ other, name }: { other: OtherProfile; name: string }) {
  return (
    <div class="notice">
      <p>
        This device already has a profile, <b>{other.name}</b>
        {other.tables > 0 && `, with ${other.tables} ${other.tables === 1 ? "table" : "tables"}`}. Merging
        moves its games and library to <b>{name}</b>, for good.
      </p>
      {other.recoverable
        ? <p>It also signs out that profile's other devices, and cancels its recovery link and address.</p>
        : (
          <p>
            If it is someone else's, they should first{" "}
            <a href="#/me" target="_blank">make a recovery link</a>. Then reload this page, and the two can be
            kept apart.
          </p>
        )}
    </div>
  );
}
