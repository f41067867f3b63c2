/** A map as it is being drawn, which may not be playable yet. */
import { labelled, piecesOf, type Shape, shapesOf } from "./plan.ts";
import type { Area, Point } from "./points.ts";
import { Box, Floors, Terrain } from "./scenery.tsx";
import type { Mission } from "./types.gen.ts";

export const sizeOf = ({ size }: Mission) => size.map((side) => Math.min(100, Math.max(10, side))) as Point;
export const outlineOf = ({ boxed, numbers: [x, y, x2 = x, y2 = y] }: Shape) =>
  boxed ? `M${x},${-y}H${x2}V${-y2}H${x}z` : `M${x},${-y}L${x2},${-y2}`;

export function MapDrawing({ mission }: { mission: Mission }) {
  const shapes = shapesOf(mission), [width, height] = sizeOf(mission);
  const zones = shapes.filter(({ list, boxed }) => boxed && (!list || list === "lines")).map((
    { id, numbers, path },
  ) => ({
    id,
    area: numbers as Area,
    kind: `${path.at(-1)}`,
    text: path.length > 1 ? `Wave ${Number(path[1]) + 1}` : id,
  }));
  // The floors draw the objectives' labels, and those of the zones keep clear of them.
  const objectives = mission.objectives.map(({ name, area }) => ({ text: name, area }));
  const labels = labelled([...objectives, ...zones]).slice(objectives.length);
  return (
    <>
      <pattern id="bp-inch" width="1" height="1" patternUnits="userSpaceOnUse">
        <path d="M0 1V0H1" fill="none" stroke="#8884" stroke-width="0.04" />
      </pattern>
      <rect y={-height} width={width} height={height} fill="url(#bp-inch)" />
      {zones.map(({ id, area, kind }) => <Box key={id} area={area} kind={kind} />)}
      <Floors mission={mission} />
      {shapes.filter(({ list }) => list === "buildings" || list === "walls").map((shape) => (
        <path key={shape.id} class="bp-piece wall" fill="none" d={outlineOf(shape)} />
      ))}
      <Terrain pieces={piecesOf(mission)} />
      {labels.map(({ text, at: [x, y] }, index) => (
        <g key={index} class={`bp-area zone-label ${zones[index].kind}`}>
          <text x={x} y={-y}>{text}</text>
        </g>
      ))}
    </>
  );
}
