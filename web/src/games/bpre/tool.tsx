/** The map editor: copy a real table into the library. The host checks it as it is saved. */
import { useState } from "preact/hooks";
import { call, Problem, readFile } from "../../api.ts";
import { patch, type Path } from "../../changes.ts";
import { Draft } from "../../library/draft.ts";
import { Findings } from "../../library/findings.tsx";
import { itemsOf, pageOf } from "../../library/items.ts";
import type { Item } from "../../library/types.gen.ts";
import { Alert, FilePicker, useLoaded } from "../../ui/parts.tsx";
import { capital } from "../../words.ts";
import { Board, type Drag } from "./board.tsx";
import { MapDrawing, outlineOf, sizeOf } from "./map_drawing.tsx";
import { type Point, xy } from "./points.ts";
import { boxed, type List, reshaped, type Shape, shapesOf, snapTo, wallsOf, without } from "./plan.ts";
import type { Defaults, Mission } from "./types.gen.ts";
import "./table.css";

type Pack = { missions: Record<string, Partial<Mission>> };

const TOOLS = {
  select: ["Select", "Choose a piece. Drag it, or its handles, or type its measurements."],
  buildings: ["Building", "Drag out a walled, roofed rectangle."],
  walls: ["Wall", "Drag from one end to the other, at any angle."],
  doors: ["Door", "Choose a wall."],
  windows: ["Window", "Choose a wall. A window 1 inch or wider can be climbed through."],
  cover: ["Low cover", "Drag along the middle of a waist-high feature, and then set its depth."],
  objectives: ["Objective", "Drag out an area to be held or sabotaged."],
  lines: ["Phase Line", "Choose where it crosses the table. It comes with a zone for each side's wave."],
  assaulter: ["Assaulter zone", "Drag out where the Assaulter deploys."],
  defender: ["Defender zone", "Drag out where the Defender deploys."],
  qrf: ["QRF zone", "Drag out where the Defender's Quick Reaction Force arrives."],
};
const snap = (point: number[]) => point.map((value) => Math.round(value * 4) / 4) as Point;
const changed = (mission: Mission, path: Path, value: unknown) => patch(mission, [[path, value]]);

const askHost = <T,>(game: string, request: object) => call<T>(`games/${game}/tool`, undefined, request);
const defaultsOf = (game: string) => askHost<Defaults>(game, { ask: "defaults" });

export const blank = async (game: string) => JSON.stringify((await defaultsOf(game)).mission);

export function Preview({ item }: { item: Item }) {
  const [mission, problem] = useLoaded(
    () => askHost<Mission>(item.game, { ask: "complete", mission: JSON.parse(item.text) }),
    [],
  );
  return !mission ? <Alert problem={problem} /> : (
    <div class="bp-shared">
      <p>{item.reading.summary}</p>
      <Findings reading={item.reading} />
      <Board size={sizeOf(mission)} onTap={() => {}}>
        <MapDrawing mission={mission} />
      </Board>
    </div>
  );
}

export function Tool({ draft }: { draft: Draft }) {
  const [defaults, problem] = useLoaded(() => defaultsOf(draft.work.value.game), []);
  return defaults ? <MapEditor draft={draft} defaults={defaults} /> : <Alert problem={problem} />;
}

function MapEditor({ draft, defaults }: { draft: Draft; defaults: Defaults }) {
  const { game, text } = draft.work.value;
  /** The map in the middle of a drag, which is saved only when it is dropped. */
  const [dragged, show] = useState<Mission>();
  const mission: Mission = dragged ?? { ...defaults.mission, ...JSON.parse(text) };
  const [past, setPast] = useState<string[]>([]);
  const [tool, setTool] = useState<keyof typeof TOOLS>("buildings");
  const [picked, pick] = useState<string>();
  const [photo, setPhoto] = useState<string>();
  const [refusal, setRefusal] = useState<Problem>();
  const [bundled] = useLoaded(() => call<Pack>("pack", undefined, { game }), []);

  function edit(next: Mission) {
    setPast([...past.slice(-99), text]);
    setRefusal(undefined);
    show(undefined);
    draft.change({ text: JSON.stringify(next) });
  }
  const shapes = shapesOf(mission),
    shape = shapes.find(({ id }) => id === picked),
    [width, height] = mission.size;
  const onTable = (at: number[]) =>
    snap(at).map((value, axis) => Math.min(mission.size[axis], Math.max(0, value))) as Point;
  function shaped(shape: Shape, numbers: number[]) {
    if (numbers.length === 2) numbers = snapTo(wallsOf(mission), numbers as Point);
    return reshaped(mission, shape, shape.boxed ? boxed(numbers) : numbers, defaults.on_wall);
  }
  function add(list: List, item: unknown) {
    const next = changed(mission, [list, mission[list].length], item);
    pick(shapesOf(next).findLast((each) => each.list === list)!.id);
    return next;
  }

  function onTap(at: Point, on: DOMStringMap) {
    const [x] = at = onTable(at);
    if (tool === "doors" || tool === "windows") {
      if (!wallsOf(mission).length) setRefusal(new Problem("draw a building or a wall first"));
      else edit(add(tool, { ...defaults[tool], at: snapTo(wallsOf(mission), at) }));
    } else if (tool === "lines") {
      const next = add(tool, {
        x,
        assaulter: [Math.max(0, x - 4), 0, x, height],
        defender: [width - 4, 0, width, height],
      });
      edit({ ...next, mode: "Phase Line", wave_points: mission.wave_points || defaults.mission.points });
    } else pick(on.name);
  }
  function onDrag(start: Point, { part, name: id, corner }: DOMStringMap): Drag | undefined {
    const drag = (to: (at: Point) => Mission): Drag => ({
      move: (at) => show(to(at)),
      drop: (at) => edit(to(at)),
    });
    const held = shapes.find((each) => each.id === id),
      line = (at: Point) => [...onTable(start), ...onTable(at)];
    if (held && part === "handle") {
      return drag((at) => shaped(held, held.numbers.toSpliced(Number(corner), 2, ...onTable(at))));
    }
    if (held && tool === "select") {
      pick(id);
      return drag((at) => {
        const by = snap([at[0] - start[0], at[1] - start[1]]);
        return shaped(held, held.numbers.map((n, i) => +(n + by[i % 2]).toFixed(2)));
      });
    }
    if (tool === "buildings" || tool === "objectives") {
      return drag((at) => add(tool, { name: "", area: boxed(line(at)) }));
    }
    if (tool === "walls") return drag((at) => add(tool, line(at)));
    if (tool === "cover") return drag((at) => add(tool, { ...defaults.cover, line: line(at) }));
    if (tool === "assaulter" || tool === "defender" || tool === "qrf") {
      return drag((at) => ({ ...mission, [tool]: boxed(line(at)) }));
    }
  }
  function remove(shape: Shape) {
    edit(without(mission, shape, defaults.on_wall));
    pick(undefined);
  }
  /** Each becomes a map of its own, so the one that is open stays as it is. */
  async function addMaps(maps: Record<string, Mission>) {
    let id = "";
    for (const [name, map] of Object.entries(maps)) {
      ({ id } = await new Draft({ game, kind: "made", name, text: JSON.stringify(map) }).stored());
    }
    location.hash = pageOf(id);
  }
  const open = async (file: File) =>
    addMaps(await askHost(game, { ask: "open", text: await readFile(file) }));
  const startFrom = async (name: string, mission: Partial<Mission>) =>
    addMaps({ [`My ${name}`]: await askHost<Mission>(game, { ask: "complete", mission }) });
  function finder(at: string) {
    const found = shapes.find(({ id }) => `${id}.`.startsWith(`${at}.`));
    return found && (() => (pick(found.id), setTool("select")));
  }

  function field(label: string, path: (string | number)[], among?: string[]) {
    const value = path.reduce<unknown>((data, key) => (data as Record<string, unknown>)[key], mission) as
      | string
      | number;
    const set = ({ currentTarget }: Event) => {
      const input = currentTarget as HTMLInputElement, number = Number(input.value.replace(",", "."));
      if (typeof value === "string") return edit(changed(mission, path, input.value));
      if (!input.value.trim() || !(Math.abs(number) < 10_000)) {
        setRefusal(new Problem(`${label} takes a number, such as ${value}`));
        input.value = String(value);
      } else if (shape && path.slice(0, -1).join(".") === shape.id) {
        edit(reshaped(mission, shape, shape.numbers.with(Number(path.at(-1)), number), defaults.on_wall));
      } else edit(changed(mission, path, number));
    };
    return (
      <label key={path.join()}>
        {label}
        {among
          ? (
            <select value={value} onChange={set}>
              {among.map((each) => <option key={each} value={each}>{capital(each)}</option>)}
            </select>
          )
          : (
            <input
              inputMode={typeof value === "number" ? "decimal" : "text"}
              key={value}
              defaultValue={String(value)}
              onChange={set}
            />
          )}
      </label>
    );
  }
  const item = shape?.list && mission[shape.list][shape.index];
  const others = itemsOf(game, "made").filter(({ id }) => id !== draft.id.value);
  const labels = shape?.boxed ? ["West", "South", "East", "North"] : ["x", "y", "to x", "to y"];
  return (
    <div class="bp editing">
      <div class="bp-track">
        {Object.entries(TOOLS).map(([key, [title]]) => (
          <button
            type="button"
            key={key}
            aria-pressed={key === tool}
            onClick={() => setTool(key as typeof tool)}
          >
            {title}
          </button>
        ))}
        <button
          type="button"
          disabled={!past.length}
          data-repeats
          onClick={() => (draft.change({ text: past.at(-1)! }), setPast(past.slice(0, -1)))}
        >
          Undo
        </button>
        <small>{TOOLS[tool][1]}</small>
      </div>
      <Board
        size={sizeOf(mission)}
        onTap={onTap}
        onDrag={onDrag}
      >
        {photo && (
          <image
            href={photo}
            y={-height}
            width={width}
            height={height}
            preserveAspectRatio="none"
            opacity="0.6"
          />
        )}
        <MapDrawing mission={mission} />
        {shapes.map((shape) => (
          <path
            key={shape.id}
            class={`bp-shape ${shape.id === picked ? "selected" : ""}`}
            data-part="shape"
            data-name={shape.id}
            d={outlineOf(shape)}
          />
        ))}
        {shape?.numbers.length === 4 && [0, 2].map((corner) => (
          <circle
            key={corner}
            class="bp-handle"
            data-part="handle"
            data-name={shape.id}
            data-corner={corner}
            r="0.3"
            transform={`translate(${xy(shape.numbers.slice(corner) as Point)})`}
          />
        ))}
      </Board>
      <div class="bp-dock">
        <Alert problem={refusal} />
        {shape && (
          <section class="bp-fields" aria-label="Selected piece">
            {shape.numbers.map((_, index) => field(labels[index], [...shape.path, index]))}
            {["name", "width", "depth", "x"].filter((key) => item && key in item).map((key) =>
              field(key === "x" ? "Line at x" : capital(key), [shape.list!, shape.index, key])
            )}
            {(shape.list || shape.id === "qrf") && (
              <button type="button" onClick={() => remove(shape)}>Remove</button>
            )}
          </section>
        )}
        <section class="bp-fields" aria-label="Mission">
          {field("Mode", ["mode"], ["Night Raid", "Phase Line", "Spearhead"])}
          {field("Table width", ["size", 0])}
          {field("Table depth", ["size", 1])}
          {field("Turns", ["turns"])}
          {field("CP a side", ["points"])}
          {field("Victory", ["victory"], ["hold", "sabotage"])}
          {mission.victory === "hold" && field("Turn ends to hold", ["hold"])}
          {mission.lines.length > 0 && field("CP a wave", ["wave_points"])}
        </section>
        <Findings reading={draft.saved.value?.reading} finder={finder} />
        <section class="row">
          <FilePicker
            label="Trace a photo…"
            accept="image/*"
            onPick={([image]) => setPhoto(URL.createObjectURL(image))}
          />
          <FilePicker label="Open a file…" accept=".toml" onPick={([file]) => open(file).catch(setRefusal)} />
        </section>
        <section class="row">
          New map from
          <a class="button" href={`#/library/new/${game}/made`}>An empty table</a>
          {Object.entries(bundled?.missions ?? {}).map(([key, read]) => (
            <button
              type="button"
              key={key}
              onClick={() => startFrom(key, read).catch(setRefusal)}
            >
              {key}
            </button>
          ))}
        </section>
        {others.length > 0 && (
          <section class="row">
            Your other maps {others.map(({ id, name }) => <a key={id} href={pageOf(id)}>{name}</a>)}
          </section>
        )}
      </div>
    </div>
  );
}
