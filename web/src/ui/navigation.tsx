/** The links at the top of every page that is not a table or a tool. */
import { me } from "../player.ts";
import "./navigation.css";

const PAGES = { "": "Play", lobby: "Lobby", library: "Library", rules: "Rules" };
const PART_OF: Record<string, string> = { ladder: "lobby", player: "lobby" };

export function Navigation() {
  const here = location.hash.split("/")[1] ?? "", name = me.value?.name;
  const current = (page: string) => page === (PART_OF[here] ?? here) ? "page" : undefined;
  return (
    <nav class="site" aria-label="Site">
      {Object.entries(PAGES).map(([page, title]) => (
        <a key={page} href={`#/${page}`} aria-current={current(page)}>{title}</a>
      ))}
      <a href="#/me" class="player" aria-current={current("me")} title={name && "Your profile"}>
        <bdi>{name ?? "Sign in"}</bdi>
      </a>
    </nav>
  );
}
