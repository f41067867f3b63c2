/** A question before something that cannot be undone. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "../api.ts";
import { Alert, Dialog } from "./parts.tsx";

type Props = {
  title: string;
  yes: string;
  act: () => Promise<unknown>;
  close: () => void;
  disabled?: boolean;
  children: ComponentChildren;
};

export function Confirm({ title, yes, act, close, disabled, children }: Props) {
  const [problem, setProblem] = useState<Problem>();
  const [busy, setBusy] = useState(false);
  function confirm() {
    setBusy(true);
    act().then(close, setProblem).finally(() => setBusy(false));
  }
  return (
    <Dialog title={title} onClose={close}>
      <div class="form">
        {children}
        <Alert problem={problem} />
        <div class="row">
          <button type="button" class="primary" disabled={disabled || busy} onClick={confirm}>{yes}</button>
          <button type="button" onClick={close}>Cancel</button>
        </div>
      </div>
    </Dialog>
  );
}
