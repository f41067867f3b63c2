/** The quickest way to a table: a level, a ready list, and Play. */
import { useState } from "preact/hooks";
import { call, type Problem } from "../api.ts";
import type { GameCard, ReadyLists } from "../api.gen.ts";
import { drawingOf } from "../games/index.ts";
import { usualContent } from "../library/table_content.tsx";
import { type ListArt, listArtOf } from "../lists/building.ts";
import { whole } from "../lists/catalogue.ts";
import { kept } from "../memory.ts";
import { Alert, Dialog, useLoaded } from "../ui/parts.tsx";
import { LEVELS } from "../words.ts";
import { openTable } from "./open_table.ts";
import "./play_a_bot.css";

const HOW_IT_PLAYS: Record<string, string> = {
  random: "Makes mistakes",
  greedy: "Plays it straight",
  search: "Thinks ahead",
};
const OWN_LIST = "";
const lastLevel = kept("level", "random");

export default function PlayABot({ card, close }: { card: GameCard; close: () => void }) {
  const game = card.name, word = card.list_name;
  const fetchReady = () => call<ReadyLists>(`games/${game}/ready`);
  const [ready, failure] = useLoaded(fetchReady, []);
  const [art] = useLoaded<ListArt>(() => listArtOf(game), []);
  useLoaded(() => drawingOf(game), []);
  const [level, setLevel] = useState(lastLevel.get);
  const [picked, pick] = useState<string>();
  const [starting, setStarting] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const chosenOf = ({ lists }: ReadyLists) => picked ?? lists[0]?.name ?? OWN_LIST;

  async function start() {
    const offered = ready ?? await fetchReady(), list = chosenOf(offered);
    const seats = Object.fromEntries(
      offered.seats.map((seat, place) => [seat, place ? `bot:${level}` : "me"]),
    );
    lastLevel.set(level);
    const library = await usualContent(game, list === OWN_LIST);
    await openTable({ game, seats, library }, list && `${word} ${list}`);
  }
  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (starting) return;
    setStarting(true);
    setProblem(undefined);
    start().catch((problem) => (setProblem(problem), setStarting(false)));
  }
  const listButton = (name: string) => (
    <input
      type="radio"
      name="list"
      checked={ready && chosenOf(ready) === name}
      onChange={() => pick(name)}
    />
  );
  return (
    <Dialog title={card.title} onClose={close}>
      <form class="form play-a-bot" onSubmit={submit}>
        <fieldset class="levels">
          <legend>The bot's level</legend>
          {Object.entries(LEVELS).map(([bot, title]) => (
            <label key={bot} class="choice">
              <input type="radio" name="level" checked={bot === level} onChange={() => setLevel(bot)} />
              <b>{title}</b> <small>{HOW_IT_PLAYS[bot]}</small>
            </label>
          ))}
        </fieldset>
        {word && (
          <fieldset class="ready-lists" aria-busy={!ready && !failure}>
            <legend>Your {word}</legend>
            {ready?.lists.map(({ name, how_it_plays, pictured }) => (
              <label key={name} class="choice">
                {listButton(name)}
                <span class="pictured" aria-hidden="true">
                  {pictured.map((item) => art?.Picture && <art.Picture key={item.name} item={whole(item)} />)}
                </span>
                <b>{name}</b> <small>{how_it_plays}</small>
              </label>
            ))}
            {ready && (
              <label class="choice own">
                {listButton(OWN_LIST)}
                <b>My own {word}</b> <small>Build one, or take one from your library.</small>
              </label>
            )}
          </fieldset>
        )}
        <div class="row last">
          <Alert problem={problem ?? failure} />
          <button type="submit" class="primary">{starting ? "Setting the table…" : "Play"}</button>
        </div>
      </form>
    </Dialog>
  );
}
