/** The form that sets a table's seats, options and pack. */
import { useState } from "preact/hooks";
import { call, type Problem, readFile } from "../api.ts";
import type { GameCard, Lobby, NewTable as Wish, Seated, Terms } from "../api.gen.ts";
import { drawingOf } from "../games/index.ts";
import { useTableContent, usualContent } from "../library/table_content.tsx";
import { invitesTo } from "../memory.ts";
import { ensurePlayer, sitDown } from "../player.ts";
import { CustomTerms } from "../shell/custom.tsx";
import { NameField } from "../ui/name_field.tsx";
import { Alert, Dialog, FilePicker, useLoaded } from "../ui/parts.tsx";
import { LEADING, SettingField } from "../ui/settings.tsx";
import { capital } from "../words.ts";

const CLOCKS = {
  0: "None",
  1: "An hour a move",
  24: "A day a move",
  72: "Three days a move",
  168: "A week a move",
};
const LEVELS: Record<string, string> = { random: " (easy)", greedy: " (medium)", search: " (hard)" };

export async function openTable(wish: Partial<Wish> & { game: string }) {
  drawingOf(wish.game).catch(() => {}); // fetched meanwhile; the table reports a failure
  const library = wish.library ?? await usualContent(wish.game);
  await ensurePlayer();
  const { id, token, invites } = await call<Seated>("tables", undefined, { ...wish, library });
  if (Object.keys(invites).length) invitesTo(id).set(invites);
  await sitDown(id, token);
}

export function NewTable({ lobby, card, close }: { lobby: Lobby; card: GameCard; close: () => void }) {
  const game = card.name;
  const [options, setOptions] = useState<Record<string, unknown>>({});
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const [pack, setPack] = useState<Record<string, string>>({});
  const [hours, setHours] = useState(0);
  const [misses, setMisses] = useState(3);
  const [refusal, setRefusal] = useState<Problem>();
  const content = useTableContent(game, options), library = content.ids;
  const [terms, problem] = useLoaded(
    () => call<Terms>("terms", undefined, { game, options, pack, library }),
    [
      options,
      pack,
      library.join(),
    ],
  );
  const seats = Object.fromEntries(
    terms?.seats.map((seat, i) => [seat, chosen[seat] ?? (i ? "invite" : "me")]) ?? [],
  );

  function submit(event: SubmitEvent) {
    event.preventDefault();
    openTable({ game, options, seats, pack, library, clock: hours ? { hours, misses } : null }).catch(
      setRefusal,
    );
  }
  function upload(files: File[]) {
    Promise.all(files.map(async (file) => [file.name, await readFile(file)]))
      .then((read) => setPack(Object.fromEntries(read)), setRefusal);
  }
  const fields = card.settings.map((setting) => (
    <SettingField
      key={setting.name}
      setting={{
        ...setting,
        choices: content.choices(setting.name, terms?.choices[setting.name] ?? setting.choices),
      }}
      value={options[setting.name] ?? setting.default}
      set={(value) => setOptions({ ...options, [setting.name]: value })}
    />
  ));
  return (
    <Dialog title={card.title} onClose={close}>
      <form class="form" onSubmit={submit}>
        <NameField />
        {Object.entries(seats).map(([seat, who]) => (
          <label key={seat}>
            {capital(seat)}
            <select
              value={who}
              onChange={(event) => setChosen({ ...chosen, [seat]: event.currentTarget.value })}
            >
              <option value="me">On this screen</option>
              <option value="invite">A friend, by link</option>
              {lobby.bots.map((bot) => (
                <option key={bot} value={`bot:${bot}`}>The {bot} bot{LEVELS[bot]}</option>
              ))}
            </select>
          </label>
        ))}
        {fields.slice(0, LEADING)}
        <label>
          Clock
          <select value={hours} onChange={(event) => setHours(Number(event.currentTarget.value))}>
            {Object.entries(CLOCKS).map(([value, words]) => <option key={value} value={value}>{words}
            </option>)}
          </select>
        </label>
        {hours > 0 && (
          <label>
            When time runs out
            <select value={misses} onChange={(event) => setMisses(Number(event.currentTarget.value))}>
              <option value={3}>The referee passes; the third miss in a row loses</option>
              <option value={1}>The late player loses</option>
            </select>
          </label>
        )}
        {fields.length > LEADING && (
          <details>
            <summary>More options</summary>
            <div class="form">{fields.slice(LEADING)}</div>
          </details>
        )}
        {content.fields}
        <CustomTerms changes={terms?.custom ?? []} />
        <div class="row last">
          <Alert problem={problem ?? refusal} />
          <button type="submit" class="primary" disabled={!terms}>Open the table</button>
          <FilePicker label="Use your own pack…" multiple onPick={upload} />
          {Object.keys(pack).length > 0 && (
            <button type="button" onClick={() => setPack({})}>Remove the pack</button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
