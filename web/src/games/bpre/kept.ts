/** The one map that a browser once kept. */
import type { KeptItems } from "../../library/moving_in.ts";

export const keptItems: KeptItems = {
  "bpre.map": ({ name, mission }: { name: string; mission: object }) => [
    { kind: "made", name, text: JSON.stringify(mission) },
  ],
};
