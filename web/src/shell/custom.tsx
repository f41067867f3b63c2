/** Tells everyone that a table is not a standard one. */
import type { Particulars, TableReport } from "../api.gen.ts";
import type { Connection } from "./connection.ts";
import { useLoaded } from "../ui/parts.tsx";

export const MAKER_KNOWS =
  "Its maker knows every secret that they wrote into it, for either side: hands, hidden pieces and cards to be drawn.";

export function Custom({ link, report }: { link: Connection; report: TableReport }) {
  const [about] = useLoaded(() => report.custom_pack ? link.ask<Particulars>("particulars") : undefined, []);
  return <CustomTerms changes={about?.terms.custom ?? []} position={report.custom_position} />;
}

export function CustomTerms(props: { changes: string[]; position?: boolean; open?: boolean }) {
  const { changes, position, open } = props;
  return (
    <>
      {position && (
        <details class="notice" open={open}>
          <summary>This table starts from a custom position.</summary>
          {MAKER_KNOWS}
        </details>
      )}
      {changes.length > 0 && (
        <details class="notice" open={open}>
          <summary>Custom pack: what differs</summary>
          <pre tabIndex={0}>{changes.join("\n")}</pre>
        </details>
      )}
    </>
  );
}
