/** Black Powder Red Earth at the table: turns clicks and drags on the map into orders. */
import { useState } from "preact/hooks";
import { useLoaded } from "../../ui/parts.tsx";
import { pointedIds } from "../../ui/pointing.ts";
import { percent } from "../../words.ts";
import type { TableProps } from "../index.ts";
import { Board, type Drag } from "./board.tsx";
import { apart, bearing, type Point } from "./points.ts";
import { Controls, Shares } from "./controls.tsx";
import { Cues } from "./cues.tsx";
import {
  bestMoment,
  compose,
  type Draft,
  momentsOf,
  nearest,
  type OrderData,
  pointAt,
  reactionOf,
  stretch,
} from "./draft.ts";
import { SideCards, Stops, Track, UnitCard } from "./panels.tsx";
import { Box, Floors, isPresent, Ring, seatOf, Terrain, Token, Trail } from "./scenery.tsx";
import type { Chances, Choice, Cue, Sketch, Unit, View } from "./types.gen.ts";
import "./table.css";

export { Editor } from "./editor.tsx";

const tagOf = ({ need, cqb, rolls, odds }: Chances) =>
  `${cqb ? "5D " : rolls > 1 ? `${rolls}× ` : ""}${need}+ · ${percent(odds!.hit)}`;

function Shading({ sketch: { cell, shading } }: { sketch: Sketch }) {
  const outline = (sight: number) =>
    shading.filter(([level]) => level === sight).map(([, y, x, n]) => `M${x} ${-y}h${n}v-1h${-n}z`).join("");
  return (
    <g class="bp-sight" transform={`scale(${cell})`}>
      <path class="clear" d={outline(0)} />
      <path class="obstructed" d={outline(1)} />
    </g>
  );
}

export function Table(props: TableProps<View, Choice, Cue>) {
  const { view, seat, options, decision, play, preview } = props;
  const sheet = view.sheet!,
    top = view.pending.at(-1),
    reaction = reactionOf(view),
    mover = view.active?.unit;
  const actors = new Set(options.filter(({ label }) => !label).map(({ data }) => data.unit));
  // A draft belongs to one decision. The next begins with the obvious unit selected.
  const [made, setMade] = useState<{ decision: string | null; draft: Draft; adding?: boolean }>();
  const kept = top?.step === "deploy" ? made?.draft.unit : undefined;
  const obvious = (reaction && [...actors][0]) ?? (decision && !top ? mover : kept);
  const { draft, adding = false } = made?.decision === decision
    ? made
    : { draft: { unit: obvious } as Draft };
  const setDraft = (next: Draft) =>
    setMade({
      decision,
      draft: next,
      adding: adding && next.unit === draft.unit && Boolean(next.points ?? next.targets),
    });
  const setAdding = (adding: boolean) => setMade({ decision, draft, adding });
  const [held, setHeld] = useState<{ name: string; change: Partial<Unit> }>();

  const selected = draft.unit && view.units[draft.unit] && isPresent(view.units[draft.unit])
    ? draft.unit
    : undefined;
  const tick = reaction && (draft.tick ?? bestMoment(options, selected));
  const { step, order } = compose({ ...draft, tick }, options), verb = step?.data.verb;
  const asked = JSON.stringify(order);
  const [reply] = useLoaded(
    async () => order && decision ? { asked, decision, answer: await preview(order) } : undefined,
    [asked, decision],
  );
  const latest = order && reply?.decision === decision ? reply.answer : undefined;
  const sketch = latest?.data as Sketch | undefined,
    ready = reply?.asked === asked ? sketch?.order : undefined;
  const [sending, setSending] = useState(false);
  /** Plays an order as its preview spells it. */
  async function send(order: OrderData) {
    setSending(true);
    const answer = await preview(order);
    const played = answer && await play((answer.data as Sketch).order);
    setSending(false);
    return played;
  }
  const end = verb === "move" && sketch?.path.length ? sketch.path.at(-1) : undefined;
  // The host shades the table as it now stands, so there is none in a replay.
  const look: OrderData | undefined = seat && props.waiting.length > 0 && selected
    ? { verb: "look", unit: selected, points: end ? [end] : [], face: draft.face }
    : undefined;
  const [sight] = useLoaded(() => look && preview(look, true), [JSON.stringify(look), decision ?? view]);

  const shots = options.filter(({ data }) =>
    data.unit === selected && data.verb === "shoot" && data.card === (draft.card ?? "")
  );
  const chances = end
    ? sketch!.chances
    : [...sketch?.chances ?? [], ...shots.flatMap(({ data }) => data.chances ?? [])];
  const facing = draft.face ??
    (end && sketch!.path.length > 1 ? bearing(sketch!.path.at(-2)!, end) : undefined);
  const may = (verb: string, name?: string) =>
    options.some(({ data }) => data.verb === verb && data.unit === name);
  const doors = options.filter(({ data }) => data.door && !data.unit);

  const face = (face: number) =>
    may("face", selected) ? send({ verb: "face", unit: selected, face }) : setDraft({ ...draft, face });
  const slide = (to: Point) =>
    setDraft({
      ...draft,
      tick: nearest(momentsOf(reaction!, selected), (n) => apart(pointAt(reaction!.path, n), to)),
    });

  function onUnit(name: string, more: boolean) {
    const targets = draft.targets ?? [];
    const aimed = step?.data.targets.length || chances.some(({ target }) => target === name);
    if (reaction && decision && !actors.has(name)) return;
    if (seatOf(name) === seat || !selected || !actors.has(selected)) return setDraft({ unit: name });
    const shot: OrderData = { verb: "shoot", unit: selected, targets: [name] };
    if (!aimed && end) return void preview({ ...order, then: shot });
    if (!aimed) return void preview(shot);
    setDraft({ ...draft, targets: more && !end ? [...targets, name] : [name] });
  }
  function onTap(at: Point, on: DOMStringMap, shift: boolean) {
    const points = draft.points ?? [], more = shift || adding;
    const pointing = step?.data.picks && verb !== "move" && verb !== "place";
    if (on.part === "door") play(doors.find(({ data }) => data.door === on.name)!.order);
    else if (on.part === "unit" && !pointing) onUnit(on.name!, more);
    else if (verb === "react") slide(at);
    else if (verb === "place") on.part || send({ verb: "place", unit: selected, points: [at] });
    else if (on.part === "ghost") return;
    else if (step?.data.picks) {
      const kept = verb === "aim"
        ? points.slice(points.length < step.data.picks ? 0 : 1)
        : more && !pointing
        ? points
        : [];
      setDraft({ ...draft, points: [...kept, at], targets: [] });
    } else setDraft({});
  }
  function onDrag(_: Point, { part, name = "" }: DOMStringMap): Drag | undefined {
    const hold = (change: (to: Point) => Partial<Unit>, drop: (at: Point) => unknown): Drag => ({
      move: (to) => setHeld({ name, change: change(to) }),
      drop: async (at) => {
        await drop(at);
        setHeld(undefined);
      },
    });
    if (part === "ghost" && verb === "react") return { move: slide, drop: slide };
    if (part === "handle") {
      const from = end ?? view.units[name].at;
      return hold((to) => ({ facing: bearing(from, to) }), (at) => face(bearing(from, at)));
    }
    if (part === "unit" && may("place", name)) {
      return hold(
        (at) => ({ at }),
        (at) => (setDraft({ unit: name }), send({ verb: "place", unit: name, points: [at] })),
      );
    }
  }
  const shown = (name: string, more?: Partial<Unit>) => ({
    ...view.units[name],
    ...more,
    ...held?.name === name && held.change,
  });
  const turning = (name: string) => name === selected && (may("face", name) || verb === "move");
  const marksOf = (name: string) =>
    Object.entries({
      lit: actors.has(name) || may("strike", name),
      selected: name === selected,
      active: name === mover,
      pointed: pointedIds().includes(name),
      held: name === held?.name,
      aimed: draft.targets?.includes(name) || sketch?.caught.includes(name),
      target: !reaction && chances.some(({ target }) => target === name),
    }).filter(([, on]) => on).map(([mark]) => mark).join(" ");

  const [width, height] = sheet.mission.size, unit = selected && view.units[selected];
  const rolled = top?.step === "share" && decision ? view.pending.at(-2) : undefined;
  return (
    <div class={`bp ${width > 1.3 * height ? "wide" : ""}`}>
      <Track view={view} />
      <Board size={sheet.mission.size} onTap={onTap} onDrag={onDrag}>
        <Floors mission={sheet.mission} done={view.sabotaged} />
        {top?.step === "deploy" && top.zone && (
          <Box area={top.zone} kind={top.side ? "defender" : "assaulter"} />
        )}
        {look && sight && <Shading sketch={sight.data as Sketch} />}
        <Terrain pieces={sheet.pieces} doors={view.doors} lit={doors.map(({ data }) => data.door)} />
        {unit && Boolean(step?.data.reach) && <Ring at={unit.at} radius={step!.data.reach} kind="reach" />}
        {view.active?.path.length
          ? <Trail path={[view.units[mover!].at, ...view.active.path]} kind="plan" />
          : null}
        {reaction && <Trail path={reaction.path} kind="route" />}
        {reaction?.spans.filter((span) => span.unit === selected).map(({ first, last }) => (
          <Trail key={first} path={stretch(reaction.path, first, last)} kind="watched" />
        ))}
        {end && <Trail path={sketch!.path} kind="route" />}
        {sketch?.watched.map((path, index) => <Trail key={index} path={path} kind="watched" />)}
        {verb === "react" && unit && <Trail path={[unit.at, pointAt(reaction!.path, tick!)]} kind="aim" />}
        {unit &&
          draft.targets?.map((name, index) => (
            <Trail key={index} path={[end ?? unit.at, view.units[name].at]} kind="aim" />
          ))}
        {Boolean(sketch?.radius) && sketch!.path.map((at, index) => (
          <g key={index}>
            <Ring at={at} radius={sketch!.radius} kind="blast" />
            <Ring at={at} radius={sketch!.radius + sketch!.scatter} kind="reach" />
          </g>
        ))}
        {view.frags.map((at, index) => <Ring key={index} at={at} radius={0.25} kind="frag" />)}
        {Object.entries(view.units).filter(([, { status }]) => status !== "reserve")
          .sort(([, a], [, b]) => Number(isPresent(a)) - Number(isPresent(b))).map(([name]) => {
            const odds = !reaction && chances.find(({ target }) => target === name);
            return (
              <Token
                key={name}
                name={name}
                unit={end ? view.units[name] : shown(name)}
                marks={marksOf(name)}
                tag={odds ? tagOf(odds) : undefined}
                turnable={turning(name) && !end}
              />
            );
          })}
        {end && unit && (
          <Token
            ghost
            turnable
            name={selected!}
            unit={shown(selected!, { at: end, facing: facing ?? unit.facing })}
          />
        )}
        {verb === "react" && (
          <Token
            ghost
            name={mover!}
            unit={shown(mover!, { at: pointAt(reaction!.path, tick!) })}
            tag={sketch?.chances[0] && tagOf(sketch.chances[0])}
          />
        )}
        <Cues cues={props.cues} />
      </Board>
      <div
        class="bp-dock"
        aria-busy={sending || (Boolean(order) && (reply?.asked !== asked || reply?.decision !== decision))}
      >
        {rolled?.step === "shot"
          ? (
            <Shares
              key={decision}
              shot={rolled}
              best={options[0].data.numbers}
              send={send}
              preview={preview}
            />
          )
          : (
            <Controls
              {...{ view, options, draft: { ...draft, tick }, step, adding, setAdding, setDraft }}
              answer={latest}
              turn={(by) => face(((facing ?? view.units[selected!].facing) + by + 360) % 360)}
              verb={decision ? order?.verb : undefined}
              refused={reply?.asked === asked && reply?.decision === decision && !reply.answer}
              play={() => ready ? play(ready) : send(order!)}
              playAndEnd={() => send({ ...order!, then: { verb: "done", unit: selected } })}
            />
          )}
        {unit && (
          <UnitCard
            title={`${selected} ${unit.kind}`}
            profile={sheet.units[unit.kind]}
            extra={unit.upgrades}
            meanings={sheet.attributes}
          />
        )}
        <div class="bp-sides">
          <SideCards view={view} seat="assaulter" player={props.players.assaulter} />
          <SideCards view={view} seat="defender" player={props.players.defender} />
          {seat && props.standing && props.waiting.length > 0 && (
            <Stops cards={sheet.between} standing={props.standing} play={play} />
          )}
        </div>
      </div>
    </div>
  );
}
