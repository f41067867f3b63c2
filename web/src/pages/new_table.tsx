/** The form that sets a table's seats, options and pack. */
import { useLayoutEffect, useState } from "preact/hooks";
import { call, type Problem, readFile } from "../api.ts";
import type { Clock, GameCard, Lobby, Terms } from "../api.gen.ts";
import { useTableContent } from "../library/table_content.tsx";
import { CustomTerms } from "../shell/custom.tsx";
import { NameField } from "../ui/name_field.tsx";
import { Alert, Dialog, FilePicker, useLoaded } from "../ui/parts.tsx";
import { faultOf, LEADING, SettingField } from "../ui/settings.tsx";
import { botTitle, capital, claimTerms } from "../words.ts";
import { openTable } from "./open_table.ts";
import { ANYONE, BY_NAME, isOffered, OfferFields, usualOffer } from "./offer_fields.tsx";

const CLOCKS = {
  0: "None",
  1: "An hour a move",
  24: "A day a move",
  72: "Three days a move",
  168: "A week a move",
};
const NO_PACK = {};
const asGiven = (_name: string, choices: unknown[]) => choices;

/** `against` is who plays the second seat, as the host spells it. */
type Props = { lobby: Lobby; card: GameCard; against?: string; close: () => void };

export function NewTable({ lobby, card, against = "invite", close }: Props) {
  const game = card.name;
  const [options, setOptions] = useState<Record<string, unknown>>({});
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const [ownPack, setPack] = useState<Record<string, string>>({});
  const [offer, setOffer] = useState(usualOffer(against));
  const [clock, setClock] = useState({ hours: 0, misses: 3 });
  const [refusal, setRefusal] = useState<Problem>();
  const [seatNames, setSeatNames] = useState<string[]>([]);
  const usual = (place: number) =>
    place === 0 ? "me" : place > 1 && against.startsWith(BY_NAME) ? BY_NAME : against;
  const seats = Object.fromEntries(seatNames.map((seat, place) => [seat, chosen[seat] ?? usual(place)]));
  const offered = seatNames.length ? Object.values(seats).some(isOffered) : isOffered(against);
  const rated = offered && offer.rated, pack = rated ? NO_PACK : ownPack;
  const content = useTableContent(game, options), library = rated ? [] : content.ids;
  const fault = card.settings.map((setting) => faultOf(setting, options[setting.name])).find(Boolean);
  const [terms, problem] = useLoaded(
    () => fault ? undefined : call<Terms>("terms", undefined, { game, options, pack, library }),
    [
      options,
      pack,
      library.join(),
    ],
  );
  useLayoutEffect(() => setRefusal(undefined), [options, chosen, ownPack, offer, clock]);
  useLayoutEffect(() => void (terms && setSeatNames(terms.seats)), [terms]);

  /** Someone who takes another seat at an offered table gives up their first. */
  function choose(seat: string, who: string) {
    const own = offered && who === "me" ? seatNames.find((other) => seats[other] === "me") : undefined;
    setChosen({ ...chosen, ...own && { [own]: seats[seat] }, [seat]: who });
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const pace = offered ? offer : { clock: clock.hours ? clock : null };
    openTable({ game, options, seats, pack, library, ...pace }).catch(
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
        choices: (rated ? asGiven : content.choices)(
          setting.name,
          terms?.choices[setting.name] ?? setting.choices,
        ),
      }}
      value={options[setting.name] ?? setting.default}
      set={(value) => setOptions({ ...options, [setting.name]: value })}
    />
  ));
  return (
    <Dialog title={card.title} onClose={close}>
      <form class="form" onSubmit={submit}>
        <NameField />
        <div class="seats">
          {Object.entries(seats).map(([seat, who]) => (
            <SeatField
              key={seat}
              lobby={lobby}
              seat={seat}
              who={who}
              set={(who) => choose(seat, who)}
            />
          ))}
        </div>
        {offered && <OfferFields offer={offer} set={setOffer} open={Object.values(seats).includes(ANYONE)} />}
        {fields.slice(0, LEADING)}
        {!offered && (
          <ClockFields clock={clock} set={setClock} friends={Object.values(seats).includes("invite")} />
        )}
        {fields.length > LEADING && (
          <details>
            <summary>More options</summary>
            <div class="form">{fields.slice(LEADING)}</div>
          </details>
        )}
        {!rated && content.fields}
        <CustomTerms changes={terms?.custom ?? []} />
        <div class="row last">
          {fault ? <p class="alert" role="alert">{fault}</p> : <Alert problem={problem ?? refusal} />}
          <button type="submit" class="primary" disabled={!terms || Boolean(fault)}>
            {Object.values(seats).some((who) => who.startsWith(BY_NAME))
              ? "Send the challenge"
              : "Open the table"}
          </button>
          {!rated && <FilePicker label="Use your own pack…" multiple onPick={upload} />}
          {Object.keys(pack).length > 0 && (
            <button type="button" onClick={() => setPack({})}>Remove the pack</button>
          )}
        </div>
      </form>
    </Dialog>
  );
}

function SeatField(
  { lobby, seat, who, set }: { lobby: Lobby; seat: string; who: string; set: (who: string) => void },
) {
  const named = who.startsWith(BY_NAME);
  return (
    <div>
      <label>
        {capital(seat)}
        <select value={named ? BY_NAME : who} onChange={(event) => set(event.currentTarget.value)}>
          <option value="me">On this screen</option>
          <option value="invite">A friend, by link</option>
          <option value={ANYONE}>Anyone in the lobby</option>
          <option value={BY_NAME}>A player, by name</option>
          {lobby.bots.map((bot) => <option key={bot} value={`bot:${bot}`}>{botTitle(bot)}</option>)}
        </select>
      </label>
      {named && (
        <input
          aria-label={`Who plays ${capital(seat)}`}
          placeholder="Their name"
          maxLength={40}
          autocomplete="off"
          required
          value={who.slice(BY_NAME.length)}
          onInput={(event) => set(BY_NAME + event.currentTarget.value)}
        />
      )}
    </div>
  );
}

function ClockFields(
  { clock, set, friends }: { clock: Clock; set: (clock: Clock) => void; friends: boolean },
) {
  const { hours, misses } = clock;
  return (
    <>
      <label>
        Clock
        <select value={hours} onChange={(event) => set({ hours: Number(event.currentTarget.value), misses })}>
          {Object.entries(CLOCKS).map(([value, words]) => <option key={value} value={value}>{words}</option>)}
        </select>
        {friends && <small>{claimTerms(false, hours > 0)}</small>}
      </label>
      {hours > 0 && (
        <label>
          When time runs out
          <select
            value={misses}
            onChange={(event) => set({ hours, misses: Number(event.currentTarget.value) })}
          >
            <option value={3}>The referee passes; the third miss in a row loses</option>
            <option value={1}>The late player loses</option>
          </select>
        </label>
      )}
    </>
  );
}
