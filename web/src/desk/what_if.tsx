/** An example on the real table: step through it, take over at any step, and share what comes of it. */
import { useEffect, useRef, useState } from "preact/hooks";
import { call, type Problem, saveFile } from "../api.ts";
import type { Beat, GameCard, Lobby, Preview, Sitting } from "../api.gen.ts";
import { drawingOf } from "../games/index.ts";
import { Copy } from "../shell/links.tsx";
import { isMuster } from "../shell/muster.tsx";
import { Dialog, FilePicker, Header, Pending, Stepper, useLoaded } from "../shell/parts.tsx";
import { Refused } from "../shell/rules.tsx";
import { capital } from "../words.ts";
import { hashFor, type Supposed, supposing, unpack } from "./link.ts";
import { Account, Asked, type Place } from "./panels.tsx";
import { PositionEditor, PositionForms } from "./position.tsx";

type Props = { lobby: Lobby; card: GameCard };

const upTo = (example: Supposed, at: number) => ({ ...example, steps: example.steps.slice(0, at) });

export function WhatIf({ lobby, card, from: [kind, data] }: Props & { from: string[] }) {
  const [opened, failure] = useLoaded(async () => {
    const example = kind === "example"
      ? await call<Supposed>(`games/${card.name}/examples/${data}`)
      : kind
      ? await unpack(data)
      : supposing({});
    // A step with no order only checks something, so there is nothing to watch.
    example.steps = example.steps.filter((beat) => beat.order);
    const at = kind === "example" ? 0 : example.steps.length;
    const [sitting, drawing] = await Promise.all([
      call<Sitting>(`games/${card.name}/desk`, undefined, { example: upTo(example, at) }),
      drawingOf(card.name),
    ]);
    return { first: { example, at, sitting }, drawing };
  }, []);
  if (!opened) return <Pending problem={failure} />;
  return <Bench lobby={lobby} card={card} {...opened} blank={!kind} />;
}

type BenchProps = Props & { first: Place; drawing: Awaited<ReturnType<typeof drawingOf>>; blank: boolean };

function Bench({ lobby, card, first, drawing, blank }: BenchProps) {
  const game = card.name, desk = `games/${game}/desk`;
  const [place, setPlace] = useState(first);
  const [editing, setEditing] = useState(blank);
  const [asks, setAsks] = useState(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const [link, setLink] = useState("");
  const latest = useRef(place); // a table may give two orders before the next render
  const visits = useRef(0);
  const { example, at, sitting } = place;

  async function go(example: Supposed, at: number, seat?: string) {
    setBusy(true);
    setProblem(undefined);
    const sitting = await call<Sitting>(desk, undefined, { example: upTo(example, at), seat }).catch(
      setProblem,
    );
    if (sitting) {
      visits.current++;
      setPlace(latest.current = { example, at, sitting });
    }
    setBusy(false);
    return Boolean(sitting);
  }
  function play(order: string) {
    const { example, at, sitting } = latest.current;
    if (order === "undo") return go(example, Math.max(0, at - 1));
    const beat = { seat: sitting.seat, order, asks } as Beat;
    return go({ ...example, steps: [...example.steps.slice(0, at), beat] }, at + 1, sitting.seat);
  }
  function preview(order: string, quietly = false) {
    const { example, at, sitting } = latest.current;
    return call<Preview>(`${desk}/preview`, undefined, {
      example: upTo(example, at),
      seat: sitting.seat,
      order,
    })
      .catch((refusal) => void (quietly || setProblem(refusal)));
  }
  useEffect(() => {
    if (example !== first.example) {
      hashFor(game, example).then((hash) => history.replaceState(null, "", hash));
    }
  }, [example]);

  const download = () =>
    call<{ text: string }>(`${desk}/file`, undefined, { example: upTo(example, at) })
      .then(({ text }) => saveFile(`${game}-example.toml`, text), setProblem);
  const open = ([file]: File[]) =>
    call<Supposed>(`games/${game}/examples`, undefined, file).then((read) => {
      setEditing(false);
      go({ ...read, steps: read.steps.filter((beat) => beat.order) }, 0);
    }, setProblem);
  const next = example.steps[at];
  const setting = {
    card,
    example,
    view: sitting.view,
    Editor: drawing.Editor,
    change: (to: Supposed) => go(to, 0),
  };
  return (
    <div class="shell" aria-busy={busy}>
      <Header>
        <h1>{card.title}: {example.title}</h1>
        <a href={`#/rules/${game}`}>Rules</a>
      </Header>
      <main class="stage">
        {editing ? <PositionEditor {...setting} /> : isMuster(sitting.view)
          ? (
            <p class="page narrow">
              The table is set once every {card.list_name} has passed the referee's check.
            </p>
          )
          : (
            <drawing.Table
              view={sitting.view}
              seat={sitting.seat}
              players={Object.fromEntries(sitting.seats.map((seat) => [seat, { kind: "person", name: "" }]))}
              waiting={sitting.waiting}
              options={sitting.asking ? [] : sitting.options}
              decision={sitting.result || sitting.asking ? null : String(visits.current)}
              cues={sitting.cues.map((data, index) => ({ id: `${visits.current} ${index}`, data }))}
              play={play}
              preview={preview}
            />
          )}
      </main>
      <aside class="side">
        <section class="prompt asked" aria-label="Prompt">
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
                <Asked sitting={sitting} play={play} sit={(seat) => go(example, at, seat)} />
              </>
            )}
          <Refused game={game} problem={problem} />
        </section>
        {editing ? <PositionForms {...setting} /> : <Account game={game} place={place} />}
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
            <button type="button" disabled={editing} onClick={() => setEditing(true)}>Edit position</button>
            <button
              type="button"
              onClick={async () => setLink(lobby.url + await hashFor(game, upTo(example, at)))}
            >
              Share
            </button>
            <button type="button" onClick={download}>Download</button>
            <FilePicker label="Open…" onPick={open} />
          </div>
        </section>
      </aside>
      {link && (
        <Dialog title="Share" onClose={() => setLink("")}>
          <Copy label="This position and its steps" text={link} />
        </Dialog>
      )}
    </div>
  );
}
