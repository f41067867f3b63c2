/** A game's rules as a manual, with search and one list of everything that is a house matter. */
import { useEffect } from "preact/hooks";
import { call } from "../api.ts";
import type { GameCard, Lobby, Manual, RuleEntry } from "../api.gen.ts";
import { Alert, Header, Origin, Pending, useLoaded } from "../ui/parts.tsx";
import { HouseValues } from "./house_values.tsx";
import { useQuestion } from "./question.ts";

export function ManualPage({ lobby, card, part }: { lobby: Lobby; card: GameCard; part?: string }) {
  const game = card.name, wanted = part?.startsWith("?") ? undefined : part?.toUpperCase();
  const [manual, failure] = useLoaded(() => call<Manual>(`games/${game}/manual`), []);
  const [words, setWords] = useQuestion(game, wanted && part);
  const [found, problem] = useLoaded(
    () =>
      words.trim() ? call<RuleEntry[]>(`games/${game}/search?words=${encodeURIComponent(words)}`) : undefined,
    [words],
  );
  useEffect(() => void document.getElementById(wanted ?? "")?.scrollIntoView(), [wanted, manual, !found]);
  if (!manual) return <Pending problem={failure} />;

  const entry = (rule: RuleEntry) => (
    <Entry key={rule.id || rule.title} game={game} rule={rule} manual={manual} wanted={wanted} />
  );
  const house = wanted === "HOUSE";
  const chapters = Map.groupBy(
    manual.rules.filter(({ origin }) => !house || origin === "house"),
    (rule) => rule.chapter,
  );
  return (
    <>
      <Header />
      <main class="page manual">
        <nav class="row games-nav" aria-label="Games">
          {lobby.games.map(({ name, title }) => (
            <a key={name} href={`#/rules/${name}`} aria-current={name === game && "page"}>{title}</a>
          ))}
        </nav>

        <h1>{card.title}: {house ? "house rulings and values" : "the rules"}</h1>
        <input
          type="search"
          aria-label="Ask the judge"
          placeholder="Ask in your own words"
          maxLength={400}
          value={words}
          onInput={(event) => setWords(event.currentTarget.value)}
        />
        <p class="row">
          <a href={`#/rules/${game}${house ? "" : "/house"}`}>
            {house ? "All the rules" : "House rulings and values"}
          </a>
          <a href={`#/desk/${game}`}>What if</a>
        </p>
        <Alert problem={problem} />
        {wanted && !house && !manual.rules.some(({ id }) => id === wanted) && (
          <p class="notice">This game has no rule {wanted}.</p>
        )}
        {found
          ? (
            <section aria-label="Answers">
              {found.length ? found.map(entry) : <p>Nothing matches those words. Try asking another way.</p>}
            </section>
          )
          : (
            <>
              {!house && manual.intro && (
                <section class="intro">
                  <h2>How to play</h2>
                  {manual.intro.split(/\n\s*\n|\n(?=[-\d])/).map((text) => <p key={text}>{text}</p>)}
                </section>
              )}
              {!house && (
                <nav class="row contents" aria-label="Chapters">
                  {[...chapters].map(([title, [first]]) => (
                    <a key={title} href={`#/rules/${game}/${first.id}`}>{title}</a>
                  ))}
                </nav>
              )}
              {house && <HouseValues tables={manual.house_values} />}
              {[...chapters].map(([title, rules]) => (
                <section key={title}>
                  <h2>{house ? `House rulings: ${title}` : title}</h2>
                  {rules.map(entry)}
                </section>
              ))}
            </>
          )}
      </main>
    </>
  );
}

function Entry(
  { game, rule, manual, wanted }: { game: string; rule: RuleEntry; manual: Manual; wanted?: string },
) {
  return (
    <article id={rule.id || undefined} class={rule.id === wanted ? "wanted" : ""}>
      <h3>
        {rule.title} {rule.id && <a class="id" href={`#/rules/${game}/${rule.id}`}>{rule.id}</a>}{" "}
        {rule.origin && <Origin of={rule.origin} />}
      </h3>
      <p>{rule.text}</p>
      {manual.examples.map(({ title, rules }, number) =>
        rules.includes(rule.id) && (
          <a key={number} class="example" href={`#/desk/${game}/example/${number}`}>Watch: {title}</a>
        )
      )}
    </article>
  );
}
