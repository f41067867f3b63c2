/** For the list builder: a card's picture, and the fields for a card that no pack has. */
import { useState } from "preact/hooks";
import type { CatalogueItem } from "../../api.gen.ts";
import { Art } from "./art/art.tsx";
import { readStats, StatFields, writeStats } from "./stats.tsx";
import "./stats.css";

export function Picture({ item: { name, facets } }: { item: CatalogueItem }) {
  return <Art title={name} type={facets.Type?.[0].toLowerCase() ?? ""} team={facets.Team?.[0]} />;
}

export function Details(props: { name: string; details: string; onChange: (details: string) => void }) {
  const [stats, setStats] = useState(readStats(props.details));
  return (
    <>
      <p class="small muted">
        Give its stats here, or when you first need it. Your opponent sees a card only once it is played.
      </p>
      <StatFields
        name={props.name}
        stats={stats}
        onChange={(next) => {
          setStats(next);
          props.onChange(writeStats(next));
        }}
      />
    </>
  );
}
