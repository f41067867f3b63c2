/** Arrows between the things on the table that carry a `data-id`. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { other } from "./things.ts";
import type { View } from "./types.gen.ts";

type Arrow = { from: number | string; to: number | string; kind: "target" | "attack" | "proposed" };

export function arrowsOf({ chain, attack, primary }: View): Arrow[] {
  const aimed = chain.flatMap(({ link, arrows }) =>
    arrows.map((to): Arrow => ({ from: link.id, to, kind: "target" }))
  );
  const kind = attack?.stage === "begun" ? "attack" : "proposed";
  const to = attack?.defender || other(primary!);
  return [...aimed, ...attack?.attackers.map((from): Arrow => ({ from, to, kind })) ?? []];
}

export function Arrows({ arrows }: { arrows: Arrow[] }) {
  const svg = useRef<SVGSVGElement>(null);
  const [paths, setPaths] = useState<string[]>([]);
  useLayoutEffect(() => {
    const table = svg.current!.parentElement!;
    const measure = () => setPaths(arrows.map((arrow) => path(table, arrow)));
    const watcher = new ResizeObserver(measure);
    watcher.observe(table);
    measure();
    // A card that is arriving or turning is not yet where it will be.
    const listening = new AbortController();
    for (const type of ["animationend", "transitionend"]) table.addEventListener(type, measure, listening);
    return () => (watcher.disconnect(), listening.abort());
  }, [arrows]);
  return (
    <svg class="vs-arrows" ref={svg} aria-hidden="true">
      <marker
        id="vs-tip"
        viewBox="0 0 10 10"
        refX="7"
        refY="5"
        markerWidth="4"
        markerHeight="4"
        orient="auto"
      >
        <path d="M0 0 10 5 0 10z" fill="context-stroke" />
      </marker>
      {arrows.map(({ kind }, at) => <path key={at} class={kind} d={paths[at]} marker-end="url(#vs-tip)" />)}
    </svg>
  );
}

function path(table: Element, { from, to, kind }: Arrow) {
  const [a, b] = [from, to].map((id) => table.querySelector(`[data-id="${id}"]`)?.getBoundingClientRect());
  if (!a || !b) return "";
  const origin = table.getBoundingClientRect();
  const start = kind === "target" ? edge(a, b) : [a.x + a.width / 2, a.y + a.height * 0.4];
  const [[x1, y1], [x2, y2]] = [start, edge(b, a)].map(([x, y]) => [x - origin.x, y - origin.y]);
  const stacked = Math.abs(a.x - b.x) < 2 && a.width === b.width && a.width > 150;
  if (stacked) {
    return `M${a.x - origin.x} ${y1 - 12}C${a.x - origin.x - 34} ${y1} ${a.x - origin.x - 34} ${y2} ${
      a.x - origin.x
    } ${y2 + 16}`;
  }
  return `M${x1} ${y1}Q${(x1 + x2) / 2 + (y2 - y1) / 8} ${
    (y1 + y2) / 2 - Math.abs(x2 - x1) / 10
  } ${x2} ${y2}`;
}

/** Where the line between two boxes' centres leaves the first. */
function edge(box: DOMRect, other: DOMRect) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const [dx, dy] = [other.x + other.width / 2 - x, other.y + other.height / 2 - y];
  const share = Math.min(box.width / 2 / Math.abs(dx), box.height / 2 / Math.abs(dy), 1);
  return [x + dx * share, y + dy * share];
}
