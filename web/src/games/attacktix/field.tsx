/** The simulated table: turns drags and taps on figures into moves and aims. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { InBar } from "../../shell/action_bar.tsx";
import { useLoaded } from "../../ui/parts.tsx";
import { pointedClass } from "../../ui/pointing.ts";
import { capital, percent } from "../../words.ts";
import { type Aim, aimOrder, usePreview } from "./draft.ts";
import type { Props } from "./index.tsx";
import { AimPanel, FigureCard, Legend, Queue, Rosters, WindowReveal } from "./panels.tsx";
import type { Cued } from "./animator.ts";
import { FACING, marksOf } from "./sides.ts";
import type { Angle, Animator } from "./stage.ts";
import type { Film, Handle } from "./types.gen.ts";

type Point = [number, number];
type Press = { figure?: string; x: number; y: number; dragging: boolean };

const ANGLES: Angle[] = ["Orbit", "Top", "Shoulder"], WEAPONS = ["fire", "strike", "turret"];
const NEAR_FLAG = 2.5;
const ARROWS: Record<string, number> = { ArrowUp: 0, ArrowRight: 90, ArrowDown: 180, ArrowLeft: 270 };

/** Loads three.js, and keeps the stage in step with the view and its cues. */
function useAnimator({ view, cues }: Props) {
  const host = useRef<HTMLDivElement>(null), heard = useRef(new Set(cues.map(({ id }) => id)));
  const [playing, setPlaying] = useState<Cued | null>(null);
  const [animator, problem] = useLoaded<Animator>(async () => {
    const { Animator, Stage } = await import("./stage.ts");
    return new Animator(
      new Stage(host.current!, host.current!.querySelector("canvas")!, view),
      view,
      setPlaying,
    );
  }, []);
  useEffect(() => () => animator?.stage.close(), [animator]);
  useLayoutEffect(() => {
    const fresh = cues.filter(({ id }) => !heard.current.has(id));
    heard.current = new Set(cues.map(({ id }) => id));
    animator?.play(view, fresh.map(({ data }) => data));
  }, [animator, view, cues.at(-1)?.id]);
  return { host, animator, playing, problem };
}

export function Field(props: Props) {
  const { view, seat, options, decision, play, preview } = props;
  const { host, animator, playing, problem } = useAnimator(props), stage = animator?.stage;
  const [picked, pick] = useState<string | null>(null);
  const [goal, setGoal] = useState<Point | null>(null);
  const [aim, setAim] = useState<Aim | null>(null);
  const [flying, setFlying] = useState(false);
  const [angle, setAngle] = useState<Angle>("Orbit");
  const press = useRef<Press | null>(null), home = seat ?? "red";

  const handles = options.flatMap(({ order, data }) => data ? [{ order, ...data as Handle }] : []);
  const handle = (id: string | null | undefined, ...verbs: string[]) =>
    handles.find(({ figure, verb, target }) => figure === id && !target && verbs.includes(verb));
  const slides = (id?: string | null) => handle(id, "move", "push", "place");
  useLayoutEffect(() => {
    const able = [...new Set(handles.filter(({ verb }) => verb !== "handle").map(({ figure }) => figure))];
    if (able.length === 1) pick(able[0]);
    else if (picked && !able.includes(picked)) pick(null);
    setGoal(null);
    setAim(null);
  }, [decision]);

  const figure = view.figures[picked ?? ""], mover = slides(picked);
  const canFly = mover?.verb === "move" && view.layout!.cards[figure.name].model.flies;
  function moveOrder(id: string, [x, y]: Point) {
    const { verb } = slides(id)!;
    if (verb === "place") return `place ${id} ${FACING[view.figures[id].side] % 180 ? y : x}`;
    // No finger can stop a base just against the flag's stand, so a drop near it means there.
    const { mode, size } = view.layout!, off = Math.hypot(x - size / 2, y - size / 2);
    const to = mode === "flag" && !view.bearer && verb === "move" && off < NEAR_FLAG ? "flag" : `${x},${y}`;
    return `${canFly && flying && id === picked ? "fly" : verb} ${id} toward ${to}`;
  }
  const order = !picked ? null : aim ? aimOrder(picked, aim) : goal && mover ? moveOrder(picked, goal) : null;
  const seen = usePreview(order, (text) => preview(text, !aim)), guide = seen?.guide;
  const shown = aim && (aim.target && guide ? { ...aim, facing: guide.facing, lift: guide.lift } : aim);

  useLayoutEffect(() => {
    stage?.mark(
      playing ? {} : { figure: picked ?? undefined, reach: mover?.tix, guide, aiming: Boolean(aim) },
    );
  }, [stage, view, playing, picked, guide, !aim, mover?.tix]);
  const eyes = angle === "Shoulder" && figure
    ? { at: figure.at, facing: (aim?.target && guide?.facing) || (figure.facing ?? FACING[figure.side]) }
    : undefined;
  useEffect(() => {
    if (!playing && (eyes || angle !== "Shoulder")) stage?.look(angle, home, eyes);
  }, [stage, angle, home, JSON.stringify(eyes), angle === "Shoulder" && !playing]);

  function choose(id: string | null) {
    pick(id);
    setGoal(null);
    setAim(null);
  }
  const level = (verb: string): Aim => ({
    verb,
    facing: figure.facing ?? FACING[figure.side],
    lift: 2,
    wind: 100,
  });

  function tapFigure(id: string) {
    const answer = handle(id, "pick"), other = view.figures[id];
    const shots = handles.filter(({ figure, target }) => figure === picked && target === id);
    const shot = shots.find(({ verb }) => verb === aim?.verb) ?? shots[0];
    const verb = (shot ?? handle(picked, ...WEAPONS))?.verb;
    if (answer) choose(id);
    else if (!figure || other.side === figure.side) choose(id === picked && !aim ? null : id);
    else if (verb && (shot || verb !== "strike" || mover?.verb !== "move")) {
      setGoal(null);
      setAim({ ...level(verb), target: id });
    } else if (mover?.verb === "move") {
      setAim(null);
      setGoal(other.at);
    } else choose(id);
  }
  function aimAt([x, y]: Point) {
    const middle = view.layout!.size / 2,
      [fromX, fromY] = aim!.verb === "turret" ? [middle, middle] : figure.at;
    setAim({
      ...shown!,
      target: undefined,
      facing: (Math.atan2(x - fromX, y - fromY) * 180 / Math.PI + 360) % 360,
    });
  }

  function onDown(event: PointerEvent) {
    const target = event.target as HTMLElement, tag = target.closest<HTMLElement>("[data-figure]");
    if (!stage || event.button || (!tag && target.tagName !== "CANVAS")) return;
    animator.skip();
    const id = tag?.dataset.figure ?? stage.figureAt(event);
    press.current = event.isPrimary
      ? { figure: id, x: event.clientX, y: event.clientY, dragging: false }
      : null;
    if (!event.isPrimary || !(tag || slides(id) || aim)) return;
    event.stopPropagation(); // or the camera would orbit
    host.current!.setPointerCapture(event.pointerId);
  }
  function onMove(event: PointerEvent) {
    const held = press.current;
    if (!held || !(held.dragging ||= Math.hypot(event.clientX - held.x, event.clientY - held.y) > 6)) return;
    const ground = stage!.groundAt(event);
    if (ground && slides(held.figure)) {
      choose(held.figure!);
      setGoal(ground);
    } else if (ground && aim) aimAt(ground);
  }
  function onUp(event: PointerEvent) {
    const held = press.current, ground = held && stage!.groundAt(event);
    press.current = null;
    if (!held) return;
    if (held.dragging) {
      if (ground && slides(held.figure)) play(moveOrder(held.figure!, ground)).then(() => setGoal(null));
      else if (held.figure && !aim && view.figures[held.figure].side === seat && ground) {
        preview(`move ${held.figure} toward ${ground}`); // so that the shell says why not
      }
    } else if (held.figure) tapFigure(held.figure);
    else if (ground && aim) aimAt(ground);
    else if (ground && mover) setGoal(ground);
    else choose(null);
  }
  function onKey(event: KeyboardEvent) {
    if (event.key === "Escape") return choose(null);
    if (!(event.key in ARROWS) || !mover || aim) return;
    event.preventDefault();
    const turn = (ARROWS[event.key] + FACING[home]) * Math.PI / 180, [x, y] = goal ?? figure.at;
    setGoal([+(x + Math.round(Math.sin(turn))).toFixed(2), +(y + Math.round(Math.cos(turn))).toFixed(2)]);
  }

  const chanceOn = (id: string) =>
    aim
      ? guide?.odds.find((odds) => odds.figure === id)?.topple
      : handles.find(({ figure, target }) => figure === picked && target === id)?.chance;
  const chosen = handle(picked, "pick");
  const drafted = order
    ? { order, label: !aim ? "Move here" : aim.verb === "strike" ? "Strike" : "Fire" }
    : chosen && { order: chosen.order, label: `Choose ${figure.name}` };
  const lastShot = props.cues.findLast(({ data }) => data.cue === "shot")?.data as Film | undefined;
  const button = (label: string, act: () => void, kind = "") => (
    <button type="button" key={label} class={kind} onClick={act}>{label}</button>
  );
  return (
    <div class="atx" data-still={Boolean(stage) && !playing}>
      <Rosters {...props} onPick={choose} />
      <div
        class="atx-table"
        ref={host}
        onPointerDownCapture={onDown}
        onPointerMove={onMove}
        onPointerUp={onUp}
        onPointerCancel={() => press.current = null}
        onKeyDown={onKey}
      >
        <canvas aria-label="The table" />
        {problem && <p class="alert">The 3D table needs WebGL, which this browser has turned off.</p>}
        {Object.values(view.figures).map((one) => {
          const chance = playing ? undefined : chanceOn(one.id), marks = marksOf(view, one);
          const lit = !playing && handle(one.id, "move", "push", "place", "pick", ...WEAPONS);
          return (
            <button
              type="button"
              key={one.id}
              data-figure={one.id}
              class={`atx-tag ${one.side} ${lit ? "lit" : ""} ${pointedClass(one.id)}`}
              aria-label={[`${one.id} ${one.name}`, ...marks].join(", ")}
              aria-pressed={one.id === picked}
              title={one.name}
              onClick={({ detail }) => detail || tapFigure(one.id)}
            >
              {one.id}
              {chance !== undefined && <b>{percent(Math.min(chance, 0.99))}</b>}
              {marks.length > 0 && <i>{marks.join(", ")}</i>}
            </button>
          );
        })}
        <div class="atx-cameras" role="group" aria-label="Camera">
          {ANGLES.map((name) => (
            <button
              type="button"
              key={name}
              aria-pressed={angle === name}
              disabled={name === "Shoulder" && !figure && angle !== name}
              onClick={() => angle === name ? stage?.look(angle, home, eyes) : setAngle(name)}
            >
              {name}
            </button>
          ))}
          {lastShot && button("Slow motion", () => animator?.play(view, [lastShot], 0.1))}
        </div>
        {playing?.cue === "window"
          ? <WindowReveal view={view} shown={playing} />
          : !playing && <Queue view={view} />}
        {!aim && guide && guide.tix > 0 && <output class="atx-ruler">{guide.tix.toFixed(1)} tix</output>}
      </div>
      <InBar
        action={drafted && { label: drafted.label, act: () => play(drafted.order) }}
        cancel={order ? () => choose(picked) : chosen && (() => choose(null))}
        note={aim && seen && <p>{seen.lines.join(" ")}</p>}
      />
      <div class="atx-dock">
        {figure
          ? (
            <FigureCard
              name={figure.name}
              id={figure.id}
              card={view.layout!.cards[figure.name]}
              powers={view.layout!.powers}
              mode={view.layout!.mode}
            />
          )
          : <Legend view={view} onPick={tapFigure} />}
        {shown
          ? <AimPanel ahead={FACING[home]} aim={shown} onAim={setAim} />
          : figure && decision && (
            <div class="atx-controls">
              <p>{hint(mover?.verb, mover?.tix, handle(picked, ...WEAPONS)?.verb)}</p>
              <div class="row">
                {canFly && (
                  <button type="button" aria-pressed={flying} onClick={() => setFlying(!flying)}>Fly</button>
                )}
                {WEAPONS.filter((verb) => handle(picked, verb)).map((verb) =>
                  button(verb === "turret" ? "Aim the turret" : "Aim by hand", () => setAim(level(verb)))
                )}
                {handles.filter((one) => one.figure === picked && one.verb === "handle")
                  .map(({ label, order }) => button(capital(label), () => play(order), "quiet"))}
              </div>
            </div>
          )}
      </div>
    </div>
  );
}

function hint(move?: string, tix = 0, weapon?: string) {
  const drag = move === "place" ? "Drag it along the start line." : `Drag it up to ${+tix.toFixed(1)} tix.`;
  const attack = weapon === "strike" && move
    ? "Choose an enemy to close in, or to strike."
    : "Choose an enemy to aim at.";
  return [move && drag, weapon && attack].filter(Boolean).join(" ");
}
