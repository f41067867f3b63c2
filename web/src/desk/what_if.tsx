/** An example on the real table: step through it, take over at any step, and share the result. */
import { useEffect, useRef, useState } from "preact/hooks";
import { call, type Problem, saveFile } from "../api.ts";
import type { ExampleStep, GameCard, Lobby, Preview, WhatIfState } from "../api.gen.ts";
import { type Drawing, drawingOf } from "../games/index.ts";
import { Curtain, useLowerWhenHidden } from "../shell/curtain.tsx";
import { Copy } from "../shell/links.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { Dialog, FilePicker, Header, Pending, Stepper, useLoaded } from "../ui/parts.tsx";
import { ActionBar } from "../shell/action_bar.tsx";
import { Panels } from "../shell/panels.tsx";
import { MuteButton } from "../ui/sound.tsx";
import { capital, names } from "../words.ts";
import { takePassed } from "./from_table.ts";
import { type DraftExample, hashFor, newExample, unpack } from "./link.ts";
import { MadeUp, madeUpLabels } from "./made_up.tsx";
import { Asked, type Progress, StepLog } from "./panels.tsx";
import { PositionEditor, PositionForms } from "./position.tsx";

type Props = { lobby: Lobby; card: GameCard };

const upTo = (example: DraftExample, at: number) => ({ ...example, steps: example.steps.slice(0, at) });

export function WhatIf({ lobby, card, from: [kind, data, step] }: Props & { from: string[] }) {
  const [passed] = useState(takePassed);
  const [opened, failure] = useLoaded(async () => {
    if (kind === "table" && !passed) return location.replace(`#/table/${data}`);
    const example = passed
      ? passed.example
      : kind === "example"
      ? await call<DraftExample>(`games/${card.name}/examples/${data}`)
      : kind
      ? await unpack(data)
      : newExample({});
    // A step with no order only checks something, so there is nothing to watch.
    example.steps = example.steps.filter((step) => step.order);
    const at = kind === "example" ? 0 : Math.min(/^\d+$/.test(step) ? +step : Infinity, example.steps.length);
    const [state, drawing] = await Promise.all([
      call<WhatIfState>(`games/${card.name}/desk`, undefined, { example: upTo(example, at) }),
      drawingOf(card.name),
    ]);
    return { first: { example, at, state }, drawing };
  }, []);
  if (!opened) return <Pending problem={failure} />;
  return <WhatIfTable lobby={lobby} card={card} {...opened} blank={!kind} owner={passed?.seat} />;
}

type WhatIfTableProps = Props & {
  first: Progress;
  drawing: Drawing;
  blank: boolean;
  /** The seat whose secrets these are, if they come from a screen that two players share. */
  owner?: string;
};

function WhatIfTable({ lobby, card, first, drawing, blank, owner }: WhatIfTableProps) {
  const game = card.name, desk = `games/${game}/desk`;
  const [progress, setProgress] = useState(first);
  const [editing, setEditing] = useState(blank);
  const [asks, setAsks] = useState(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const [link, setLink] = useState("");
  const [discarding, setDiscarding] = useState(false);
  const [covered, setCovered] = useState(false);
  useLowerWhenHidden(Boolean(owner), () => setCovered(true));
  const latest = useRef(progress); // a table may give two orders before the next render
  const visits = useRef(0);
  const [filesOpened, setFilesOpened] = useState(0); // each opened file gets a new table, which remembers nothing of the last
  const { example, at, state } = progress;

  async function go(example: DraftExample, at: number, seat?: string) {
    setBusy(true);
    setProblem(undefined);
    const state = await call<WhatIfState>(desk, undefined, { example: upTo(example, at), seat }).catch(
      setProblem,
    );
    if (state) {
      visits.current++;
      setProgress(latest.current = { example, at, state });
    }
    setBusy(false);
    return Boolean(state);
  }
  function play(order: string) {
    const { example, at, state } = latest.current;
    if (order === "undo") return go(example, Math.max(0, at - 1));
    const step = { seat: state.seat, order, asks } as ExampleStep;
    return go({ ...example, steps: [...example.steps.slice(0, at), step] }, at + 1, state.seat);
  }
  function preview(order: string | object, quietly = false) {
    const { example, at, state } = latest.current;
    return call<Preview>(`${desk}/preview`, undefined, {
      example: upTo(example, at),
      seat: state.seat,
      order,
    })
      .catch((refusal) => void (quietly || setProblem(refusal)));
  }
  useEffect(() => {
    if (example !== first.example && !owner) {
      hashFor(game, example, at).then((hash) => history.replaceState(null, "", hash));
    }
  }, [example, at]);

  const download = () =>
    call<{ text: string }>(`${desk}/file`, undefined, { example })
      .then(({ text }) => saveFile(`${game}-example.toml`, text), setProblem);
  const open = ([file]: File[]) =>
    call<DraftExample>(`games/${game}/examples`, undefined, file).then(async (read) => {
      if (!await go({ ...read, steps: read.steps.filter((step) => step.order) }, 0)) return;
      setFilesOpened((count) => count + 1);
      setEditing(false);
    }, setProblem);
  const edit = () => example.steps.length ? setDiscarding(true) : setEditing(true);
  const next = example.steps[at];
  const setting = {
    card,
    example,
    view: state.view,
    Editor: drawing.Editor,
    change: (to: DraftExample) => go(to, 0),
  };
  if (covered) {
    return (
      <>
        <Header />
        <main class="page narrow">
          <Curtain seat={owner!} lift={() => setCovered(false)} />
        </main>
      </>
    );
  }
  const madeUp = example.made_up ?? [];
  return (
    <div class="shell" aria-busy={busy} style={madeUpLabels(madeUp, state.seat)}>
      <Header>
        <h1>{card.title}: {example.title}</h1>
        <a href={`#/rules/${game}`}>Rules</a>
        <MuteButton />
      </Header>
      <main class="stage">
        {editing ? <PositionEditor {...setting} /> : state.stage === "lists"
          ? (
            <p class="page narrow">
              The table is set once every {card.list_name} has passed the referee's check.
            </p>
          )
          : (
            <drawing.Table
              key={filesOpened}
              view={state.view}
              seat={state.seat}
              players={Object.fromEntries(
                state.seats.map((seat) => [seat, { kind: "person", name: "", id: null }]),
              )}
              waiting={state.waiting}
              options={state.asking ? [] : state.options}
              decision={state.result || state.asking ? null : String(visits.current)}
              cues={state.cues.map((data, index) => ({ id: `${visits.current} ${index}`, data }))}
              play={play}
              preview={preview}
            />
          )}
      </main>
      <aside class="side">
        <ActionBar game={game} asked problem={problem} dismiss={() => setProblem(undefined)}>
          <MadeUp seats={madeUp} />
          {editing
            ? (
              <>
                <h2>Set up a position</h2>
                <p>Then play every side from it.</p>
                <button type="button" class="primary" onClick={() => setEditing(false)}>
                  Play from here
                </button>
              </>
            )
            : (
              <>
                <Stepper at={at} last={example.steps.length} go={(to) => go(example, to)} />
                {next && (
                  <p class="small">
                    Next, {capital(next.seat)}: <code>{next.order}</code>. Or take over:
                  </p>
                )}
                <Asked state={state} play={play} actFor={(seat) => go(example, at, seat)} />
              </>
            )}
        </ActionBar>
        <Panels>
          {editing ? <PositionForms {...setting} /> : <StepLog game={game} progress={progress} />}
          <section class="actions" aria-label="This example">
            <label class="check">
              <input
                type="checkbox"
                checked={asks}
                onChange={(event) => setAsks(event.currentTarget.checked)}
              />
              I say what the dice, draws and shots do
            </label>
            <div class="row">
              <button type="button" disabled={editing} onClick={edit}>Edit position</button>
              <button
                type="button"
                onClick={async () => setLink(lobby.url + await hashFor(game, example, at))}
              >
                Share
              </button>
              <button type="button" onClick={download}>Download</button>
              <FilePicker label="Open…" onPick={open} />
            </div>
          </section>
        </Panels>
      </aside>
      {discarding && (
        <Confirm
          title="Edit this position?"
          yes="Edit anyway"
          act={() => Promise.resolve(setEditing(true))}
          close={() => setDiscarding(false)}
        >
          <p>
            Your first change starts afresh from the table as it is now, and discards{" "}
            {example.steps.length === 1 ? "the step" : `all ${example.steps.length} steps`}{" "}
            of this example. To keep a copy, share or download it first.
          </p>
        </Confirm>
      )}
      {link && (
        <Dialog title="Share" onClose={() => setLink("")}>
          <Copy label="This position and its steps" text={link} />
          {madeUp.length > 0 && madeUp.length < state.seats.length && (
            <p class="notice">
              The link shows the real secrets of{" "}
              {names(state.seats.filter((seat) => !madeUp.includes(seat)))}, such as a hand. Keep it from an
              opponent until the game is over.
            </p>
          )}
        </Dialog>
      )}
    </div>
  );
}
