/** What a shared link shows. */
import { useState } from "preact/hooks";
import { call, type Problem } from "../api.ts";
import type { Lobby } from "../api.gen.ts";
import { toolOf } from "../games/index.ts";
import { Alert, Header, Pending, useLoaded } from "../ui/parts.tsx";
import { Cards, Changes } from "./contents.tsx";
import { changeItem, download, loadLibrary, pageOf, randomId, wordFor } from "./items.ts";
import type { Item } from "./types.gen.ts";

export function SharedPage({ lobby, code }: { lobby: Lobby; code: string }) {
  const path = `shared/${code}`, [id] = useState(randomId);
  const [item, failure] = useLoaded(() => call<Item>(`library/${path}`), []);
  const [tool] = useLoaded(() => item?.kind === "made" ? toolOf(item.game) : undefined, [item]);
  const [needs = []] = useLoaded(() => call<string[]>(`library/${path}/needs`), []);
  const [problem, setProblem] = useState<Problem>();
  if (!item) return <Pending problem={failure} />;
  const { title } = lobby.games.find(({ name }) => name === item.game)!;
  return (
    <>
      <Header />
      <main class="page form shared-item">
        <div>
          <h1>{item.name}</h1>
          <p class="muted">
            A shared {wordFor(item.game, item.kind)} for {title}.{needs.length > 0 &&
              ` A copy comes with ${new Intl.ListFormat("en").format(needs.map((name) => `“${name}”`))}.`}
          </p>
        </div>
        <div class="row">
          <button
            type="button"
            class="primary"
            onClick={() =>
              changeItem(`${path}/copy`, { id }).then(loadLibrary).then(
                () => location.hash = pageOf(id),
                setProblem,
              )}
          >
            Copy to my library
          </button>
          <button type="button" onClick={() => download(path).catch(setProblem)}>Download</button>
          <Alert problem={problem} />
        </div>
        {item.kind === "list" && <pre>{item.text || "It is empty so far."}</pre>}
        {item.kind === "cards" && <Cards reading={item.reading} />}
        {item.kind === "pack" && <Changes reading={item.reading} />}
        {tool && <tool.Preview item={item} />}
      </main>
    </>
  );
}
