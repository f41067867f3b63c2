/** How the list stands: its totals, its cost curve, and whether it is legal. None changes in height. */
import { useState } from "preact/hooks";
import type { Problem } from "../api.ts";
import type { Entry, Meter, Report } from "../api.gen.ts";
import { Dialog } from "../ui/parts.tsx";
import { Refused, RuleLink } from "../ui/rules.tsx";
import { sentence } from "../words.ts";

/** Dearer cards share the curve's last bar. */
const LAST_BAR = 8;

export function Meters({ meters }: { meters: Meter[] }) {
  return (
    <div class="lb-meters">
      {meters.map(({ label, value, target, unit, is_met }) => (
        <div key={label} class={is_met ? "met" : value > target ? "over" : ""}>
          <small>{label}</small>
          <span>
            <b>{value}</b>/{target} <small>{unit}</small>
          </span>
          <i style={{ "--share": Math.min(1, value / (target || 1)) }} />
        </div>
      ))}
    </div>
  );
}

export function Curve({ rows }: { rows: Entry[] }) {
  const bars = Array<number>(LAST_BAR + 1).fill(0);
  for (const { cost, count } of rows) if (cost !== null) bars[Math.min(cost, LAST_BAR)] += count;
  const tallest = Math.max(8, ...bars), named = (cost: number) => cost < LAST_BAR ? cost : `${cost}+`;
  const words = bars.flatMap((count, cost) => count ? [`${count} at cost ${named(cost)}`] : []);
  return (
    <div class="lb-curve" role="img" aria-label={`Cost curve: ${words.join(", ") || "empty"}`}>
      {bars.map((count, cost) => (
        <div key={cost}>
          <small>{count || ""}</small>
          <i style={{ "--share": count / tallest }} />
          <b>{named(cost)}</b>
        </div>
      ))}
    </div>
  );
}

type VerdictProps = { game: string; report?: Report; problem?: Problem };

export function Verdict({ game, report, problem }: VerdictProps) {
  const [showsAll, showAll] = useState(false);
  const problems = [...problem ? [problem] : [], ...report?.problems ?? []], [first] = problems;
  const isLegal = report && report.entries.length > 0 && !first;
  return (
    <>
      <div
        class={`lb-verdict ${isLegal ? "legal" : first ? "illegal" : ""}`}
        role="status"
        aria-label="Legality"
        tabIndex={0}
      >
        {isLegal && (
          <p>
            <b>✓ Legal.</b> {sentence(report.summary)}
          </p>
        )}
        {first && (
          <p>
            {problems.length === 1 && !problem && <b>Not legal yet.</b>} {sentence(first.message)}{" "}
            {first.rule && <RuleLink game={game} id={first.rule} />}
          </p>
        )}
        {problems.length > 1 && (
          <button type="button" onClick={() => showAll(true)}>{problems.length} to fix</button>
        )}
        {!report && !problem && <p>Checking…</p>}
      </div>
      {showsAll && (
        <Dialog title="What to fix" onClose={() => showAll(false)}>
          {problems.map((each) => <Refused key={each.message} game={game} problem={each} />)}
        </Dialog>
      )}
    </>
  );
}
