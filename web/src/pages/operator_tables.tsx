/** For the operator: the tables in trouble, and deleting any table. */
import { useState } from "preact/hooks";
import { call, type Problem } from "../api.ts";
import { Alert, Dialog } from "../ui/parts.tsx";
import { sentence } from "../words.ts";
import { Panel } from "./profile/parts.tsx";

export function OperatorTables(
  { troubles, changed }: { troubles: Record<string, string>; changed: () => void },
) {
  const [typed, setTyped] = useState("");
  const [doomed, setDoomed] = useState("");
  const [deleted, setDeleted] = useState("");
  const [problem, setProblem] = useState<Problem>();
  const id = typed.toLowerCase().match(/\b[0-9a-f]{16}\b/)?.[0];
  function remove() {
    setProblem(undefined);
    setDeleted("");
    call(`operator/deletions/${doomed}`, undefined, {}).then(() => {
      setDeleted(doomed);
      setTyped("");
      changed();
    }, setProblem).finally(() => setDoomed(""));
  }
  return (
    <Panel title="Tables">
      {Object.entries(troubles).map(([table, trouble]) => (
        <div key={table} class="notice">
          <p>
            <b>Table {table}.</b> {sentence(trouble)}
          </p>
          <button type="button" onClick={() => setDoomed(table)}>Delete…</button>
        </div>
      ))}
      <label>
        To delete a table, paste its id or any link to it
        <input value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
      </label>
      <div class="row">
        <button type="button" disabled={!id} onClick={() => setDoomed(id!)}>Delete that table…</button>
      </div>
      {deleted && <p role="status">Table {deleted} is deleted.</p>}
      <Alert problem={problem} />
      {doomed && (
        <Dialog title={`Delete table ${doomed}?`} onClose={() => setDoomed("")}>
          <p>The game, and all its names, addresses and chat go for good. Its people are not asked.</p>
          <div class="row">
            <button type="button" class="primary" onClick={remove}>Yes, delete it</button>
            <button type="button" onClick={() => setDoomed("")}>Keep it</button>
          </div>
        </Dialog>
      )}
    </Panel>
  );
}
