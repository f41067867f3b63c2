/** Editing one item of the library, away from any table. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Problem } from "../api.ts";
import type { GameCard, Lobby } from "../api.gen.ts";
import { toolOf } from "../games/index.ts";
import { openTable } from "../pages/open_table.ts";
import { Alert, Header, Pending, useLoaded } from "../ui/parts.tsx";
import { capital } from "../words.ts";
import { CardList, PackText } from "./contents.tsx";
import { Draft } from "./draft.ts";
import { ItemBar } from "./item_bar.tsx";
import {
  chosenBy,
  collectionOf,
  isPlayable,
  type Kind,
  library,
  NEXT_LIST,
  pageOf,
  wordFor,
} from "./items.ts";
import { ListEditor } from "./list_editor.tsx";

type Props = { lobby: Lobby; id?: string; game?: string; kind?: string };

async function open({ id, game = "", kind = "" }: Props) {
  if (id) return await Draft.open(id);
  if (!["list", "made"].includes(kind) || !library.value!.kinds[game]?.[kind]) {
    throw new Problem("there is no such page in the library");
  }
  const text = kind === "made" ? await (await toolOf(game)).blank(game) : "";
  return new Draft({ game, kind: kind as Kind, text });
}

export function ItemPage(props: Props) {
  const address = props.id ?? `${props.game}/${props.kind}`;
  const [shown, show] = useState<{ draft: Draft; address: string }>();
  const [problem, setProblem] = useState<Problem>();
  // A draft gets its id while it is being edited, and the address follows without opening it again.
  const id = shown?.draft.id.value, isCurrent = shown && (shown.address === address || id === address);
  useLayoutEffect(() => {
    if (isCurrent && id && id !== address) location.replace(pageOf(id));
  }, [id]);
  useEffect(() => {
    let wanted = true;
    setProblem(undefined);
    if (shown && id === address) show({ ...shown, address });
    else {
      show(undefined);
      open(props).then((draft) => wanted && show({ draft, address }), (why) => wanted && setProblem(why));
    }
    return () => wanted = false;
  }, [address]);
  if (!isCurrent) return <Pending problem={problem} />;
  const card = props.lobby.games.find(({ name }) => name === shown.draft.work.value.game)!;
  return <Editor key={shown.draft.writer} draft={shown.draft} card={card} />;
}

function Editor({ draft, card }: { draft: Draft; card: GameCard }) {
  const { game, kind } = draft.work.value, saved = draft.saved.value;
  const [problem, setProblem] = useState<Problem>();
  const [tool] = useLoaded(() => kind === "made" ? toolOf(game) : undefined, []);
  async function play() {
    const item = await draft.stored();
    const options = { ...item.settings, ...item.reading.options };
    const content = [...collectionOf(game), ...chosenBy(game, options), ...kind === "list" ? [] : [item]];
    if (kind === "list") sessionStorage.setItem(NEXT_LIST, item.id);
    await openTable({ game, options, library: content.map(({ id }) => id) });
  }
  return (
    <div class={`item-page ${kind}`}>
      <Header>
        <h1>
          <a href="#/library">Your library</a> › {card.title} › {capital(wordFor(game, kind))}
        </h1>
      </Header>
      <main>
        <ItemBar
          draft={draft}
          onCopied={({ id }) => location.hash = pageOf(id)}
          onDeleted={() => location.replace("#/library")}
        >
          <button
            type="button"
            class="primary"
            disabled={saved && draft.isSaved && !isPlayable(saved)}
            onClick={() => play().catch(setProblem)}
          >
            Play it against a bot
          </button>
        </ItemBar>
        <Alert problem={problem} />
        {kind === "list" && <ListEditor draft={draft} />}
        {kind === "cards" && <CardList draft={draft} />}
        {kind === "pack" && <PackText draft={draft} />}
        {tool && <tool.Tool draft={draft} />}
      </main>
    </div>
  );
}
