/**
 * A number that explains itself: its parts, each linked to its rule. The server gives the parts.
 *
 *     const parts = [{ label: "Long range", value: "15+", rule: "BP-20" }, { label: "Bipod", value: -2, rule: "BP-41" }];
 *     <Parts game="bpre" parts={parts} />                                  in a line, as in the action bar
 *     <Explained game="bpre" title="To hit" parts={parts}>13+</Explained>  the number alone, which opens them
 */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "./parts.tsx";
import { openRule, RuleLink } from "./rules.tsx";
import "./explained.css";

/** A `value` that is a number is a modifier, and is shown with its sign. Text is shown as it is. */
export type Part = { label: string; value?: number | string | null; rule?: string | null };
type Props = { game: string; parts: Part[] };

const shown = (value: Part["value"]) =>
  typeof value === "number" ? `${value < 0 ? "−" : "+"}${Math.abs(value)}` : value;

export function Parts({ game, parts }: Props) {
  return (
    <span class="parts">
      {parts.map(({ label, value, rule }, index) => {
        const words = (
          <>
            {label} <b>{shown(value)}</b>
          </>
        );
        return rule
          ? (
            <button type="button" key={index} title={`Rule ${rule}`} onClick={() => openRule(game, rule)}>
              {words}
            </button>
          )
          : <span key={index}>{words}</span>;
      })}
    </span>
  );
}

export function Explained(
  { game, parts, title, children }: Props & { title: string; children: ComponentChildren },
) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class="explained"
        aria-haspopup="dialog"
        title={title}
        onClick={() => setOpen(true)}
      >
        {children}
      </button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <table class="sum">
            <tbody>
              {parts.map(({ label, value, rule }, index) => (
                <tr key={index}>
                  <th scope="row">{label} {rule && <RuleLink game={game} id={rule} />}</th>
                  <td>{shown(value)}</td>
                </tr>
              ))}
            </tbody>
            <tfoot>
              <tr>
                <th scope="row">{title}</th>
                <td>{children}</td>
              </tr>
            </tfoot>
          </table>
        </Dialog>
      )}
    </>
  );
}
