/** The form that makes two teams from a roster and opens a competition. */
import { useState } from "preact/hooks";
import { call, type Problem, readFile } from "../../api.ts";
import type { Lobby, Seated } from "../../api.gen.ts";
import { operatorKey } from "../../memory.ts";
import { me, sitDown } from "../../player.ts";
import { Alert, FilePicker, Header } from "../../ui/parts.tsx";
import { capital, zone } from "../../words.ts";
import { Field, fieldsOf } from "../../ui/fields.tsx";
import { Unused } from "../../lists/unused.tsx";
import type { Entrant, RosterReport } from "./types.gen.ts";
import "./competition.css";

const SAMPLE = "Name, Address, Score\nAnn, ann@example.org, 14442\nBob, bob@example.org, 9870";

export default function NewCompetition({ lobby }: { lobby: Lobby }) {
  const [text, setText] = useState("");
  const [roster, setRoster] = useState<Entrant[]>([]);
  const [notes, setNotes] = useState<string[]>([]);
  const [stale, setStale] = useState(false);
  const [unread, setUnread] = useState<Problem>();
  const [problem, setProblem] = useState<Problem>();
  function makeTeams(text: string) {
    setText(text);
    setUnread(undefined);
    setNotes([]);
    call<RosterReport>("rosters/report", undefined, { text }).then(
      ({ entrants, notes }) => (setRoster(entrants), setNotes(notes), setStale(false)),
      setUnread,
    );
  }
  function open(event: SubmitEvent) {
    const { title, name, address, deputy, deputyAddress, mission, turn, answer, flight } = fieldsOf(event);
    call<Seated>("competitions", undefined, {
      title,
      roster,
      mission,
      organiser: { name, address, zone },
      deputy: deputy ? { name: deputy, address: deputyAddress } : null,
      limits: { turn: Number(turn), answer: Number(answer), flight: Number(flight) },
    }).then(({ id, token }) => sitDown(id, token, "competition"), setProblem);
  }
  const hours = { type: "number", min: 0.1, max: 720, step: "any", required: true } as const;
  return (
    <>
      <Header />
      <main class="page club">
        <h1>Run a Battlechess competition</h1>
        <p class="muted">
          Two teams play one game over weeks, and their pilots fly each dogfight in the simulators. The
          referee deals the cards, keeps the deadlines and reads the pilot files.
        </p>
        <section class="form">
          <h2>The roster</h2>
          <label>
            One person to a line: a name, a mail address and, to balance the teams, a qualifying score
            <textarea
              rows={6}
              placeholder={SAMPLE}
              value={text}
              wrap="off"
              onInput={(event) => (setText(event.currentTarget.value), setStale(roster.length > 0))}
            />
            <small>With a header you can add the columns Team, Commander, Squadron and Time zone.</small>
          </label>
          <Alert problem={unread} />
          <Unused notes={notes} />
          <div class="row">
            <button
              type="button"
              class={roster.length && !stale ? "" : "primary"}
              onClick={() => makeTeams(text)}
            >
              Make two teams
            </button>
            <FilePicker
              label="Upload a CSV file or spreadsheet…"
              onPick={([file]) => readFile(file).then(makeTeams, setUnread)}
            />
          </div>
        </section>
        {roster.length > 0 && (
          <>
            <div class="pair">
              {(["red", "blue"] as const).map((seat) => (
                <Team key={seat} seat={seat} roster={roster} setRoster={setRoster} />
              ))}
            </div>
            <section>
              <form class="form" onSubmit={open}>
                <h2>The terms</h2>
                <div class="fields">
                  <Field label="Title" name="title" maxLength={60} required />
                  <Field label="Mission if none is named in time" name="mission" defaultValue="TIE-Free 1" />
                  <Field
                    label="Your name"
                    name="name"
                    defaultValue={me.value?.named ? me.value.name : ""}
                    maxLength={60}
                    required
                  />
                  <Field label="Your address (optional)" name="address" type="email" />
                  <Field label="Deputy (needed if you play)" name="deputy" maxLength={60} />
                  <Field label="Deputy's address (optional)" name="deputyAddress" type="email" />
                  <Field label="Hours for a turn" name="turn" defaultValue="72" {...hours} />
                  <Field label="Hours to fly a mission" name="flight" defaultValue="72" {...hours} />
                  <Field
                    label="Hours for a defence, mission or consent"
                    name="answer"
                    defaultValue="48"
                    {...hours}
                  />
                </div>
                <p class="muted">
                  {!lobby.mail
                    ? "This host has no mailbox, so you will get a link to hand to each person."
                    : operatorKey.get()
                    ? "Everyone with an address is written to at once."
                    : "Mail starts once the host's operator approves the addresses. Links work at once."}
                </p>
                {stale && <p class="alert">The roster has changed, so choose “Make two teams” again.</p>}
                <Alert problem={problem} />
                <div class="row">
                  <button type="submit" class="primary" disabled={stale}>Open the competition</button>
                </div>
              </form>
            </section>
          </>
        )}
      </main>
    </>
  );
}

function Team(props: { seat: "red" | "blue"; roster: Entrant[]; setRoster: (roster: Entrant[]) => void }) {
  const { seat, roster, setRoster } = props;
  const other = seat === "red" ? "blue" : "red", team = roster.filter((entrant) => entrant.team === seat);
  const pilots = team.filter(({ flies }) => flies);
  const scores = pilots.flatMap(({ score }) => score ?? []);
  const average = Math.round(scores.reduce((sum, score) => sum + score, 0) / scores.length);
  const change = (who: Entrant, fields: Partial<Entrant>) =>
    setRoster(roster.map((entrant) => entrant === who ? { ...entrant, ...fields } : entrant));
  const appoint = (who: Entrant) =>
    setRoster(
      roster.map((entrant) => entrant.team === seat ? { ...entrant, commander: entrant === who } : entrant),
    );
  return (
    <section class={seat} aria-label={capital(seat)}>
      <h2>
        {capital(seat)}{" "}
        <small>
          {pilots.length} {pilots.length === 1 ? "pilot" : "pilots"}
          {scores.length > 0 && `, averaging ${average.toLocaleString()}`}
        </small>
      </h2>
      <table class="draft">
        <thead>
          <tr>
            <th>Name</th>
            <th>Commands</th>
            <th>Flies</th>
            <th>Move</th>
          </tr>
        </thead>
        <tbody>
          {team.map((entrant) => (
            <tr key={entrant.name}>
              <td title={entrant.address}>
                {entrant.name} <small>{entrant.score?.toLocaleString()}</small>
              </td>
              <td>
                <input
                  type="radio"
                  aria-label={`${entrant.name} commands`}
                  checked={entrant.commander}
                  onChange={() => appoint(entrant)}
                />
              </td>
              <td>
                <input
                  type="checkbox"
                  aria-label={`${entrant.name} flies`}
                  checked={entrant.flies}
                  onChange={() => change(entrant, { flies: !entrant.flies })}
                />
              </td>
              <td>
                <button
                  type="button"
                  aria-label={`Move ${entrant.name} to ${capital(other)}`}
                  onClick={() => change(entrant, { team: other, commander: false })}
                >
                  ⇄
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {!team.some(({ commander }) => commander) && <p class="alert">Choose who commands {capital(seat)}.</p>}
    </section>
  );
}
