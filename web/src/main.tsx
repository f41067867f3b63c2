import { signal } from "@preact/signals";
import { render } from "preact";
import { lobby } from "./api.ts";
import type { Lobby } from "./api.gen.ts";
import { CardListDrop } from "./library/card_list_drop.tsx";
import { operatorKey } from "./memory.ts";
import "./library/moving_in.ts";
import { Home } from "./pages/home.tsx";
import { Join } from "./pages/join.tsx";
import { TableLink, TablePage } from "./pages/table.tsx";
import { me, moveHeldSeats, playerKnown, refreshPlayer } from "./player.ts";
import { Failure, onDemand, useLoaded } from "./ui/parts.tsx";
import { RuleDialog } from "./ui/rules.tsx";
import { TapGuard } from "./ui/taps.tsx";
import "./base.css";

const Desk = onDemand(() => import("./desk/index.tsx"));
const NewCompetition = onDemand(() => import("./pages/competition/new_competition.tsx"));
const CompetitionPage = onDemand(() => import("./pages/competition/index.tsx"));
const Library = onDemand(() => import("./library/index.tsx"));
const LobbyPage = onDemand(() => import("./pages/lobby/index.tsx"));
const Ladder = onDemand(() => import("./pages/lobby/ladder.tsx"));
const PlayerPage = onDemand(() => import("./pages/lobby/player.tsx"));
const Operator = onDemand(() => import("./pages/operator.tsx"));
const Profile = onDemand(() => import("./pages/profile/index.tsx"));
const SignIn = onDemand(() => import("./pages/profile/sign_in.tsx"));

/** What a closed host shows to someone with no profile. */
const FOR_VISITORS = ["join", "table", "competition", "rules", "sign-in", "operator"];

// Each is tried again at the next visit.
moveHeldSeats().catch(() => {});
document.addEventListener("visibilitychange", () => document.hidden || refreshPlayer().catch(() => {}));

const route = signal(location.hash);
addEventListener("hashchange", () => {
  route.value = location.hash;
  scrollTo(0, 0);
});

function Page({ lobby }: { lobby: Lobby }) {
  const path = route.value.split("/").slice(1), [page, id, secret] = path;
  const shutOut = lobby.closed && !me.value && !operatorKey.get() && !FOR_VISITORS.includes(page);
  if (page === "me" || shutOut) return <Profile lobby={lobby} />;
  if (page === "sign-in") return <SignIn key={id} code={id ?? "none"} />;
  if (page === "rules" && !id) return <Desk lobby={lobby} path={[page, lobby.games[0].name]} />;
  if (page === "rules" || page === "desk") return <Desk lobby={lobby} path={path} />;
  if (page === "library") return <Library lobby={lobby} path={path.slice(1)} />;
  if (page === "tool") return <Library lobby={lobby} path={["new", id, "made"]} />;
  if (page === "lobby") return <LobbyPage lobby={lobby} id={id} />;
  if (page === "ladder") return <Ladder lobby={lobby} game={id || lobby.games[0].name} />;
  if (page === "player" && id) return <PlayerPage key={id} lobby={lobby} id={id} />;
  if (page === "join") return <Join key={route.value} lobby={lobby} id={id} code={secret} />;
  if (page === "table" && secret) return <TableLink key={route.value} id={id} token={secret} />;
  if (page === "table") return <TablePage key={id} lobby={lobby} id={id} />;
  if (page === "competition") {
    return id ? <CompetitionPage key={id} lobby={lobby} id={id} /> : <NewCompetition lobby={lobby} />;
  }
  if (page === "operator") return <Operator key={id} secret={id} />;
  return <Home lobby={lobby} />;
}

function App() {
  const [loaded, problem] = useLoaded(() => playerKnown.then(() => lobby), []);
  return (
    <>
      {loaded ? <Page lobby={loaded} /> : problem && <Failure problem={problem} />}
      {/^(#\/?(library\/?)?)?$/.test(route.value) && <CardListDrop />}
      <RuleDialog />
      <TapGuard />
    </>
  );
}

render(<App />, document.body);
