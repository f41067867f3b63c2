/** The ways back into a profile when no device is left: a link to keep, and a mail address. */
import { useState } from "preact/hooks";
import { call, type Problem, saveFile } from "../../api.ts";
import type { NewLink } from "../../api.gen.ts";
import { Confirm } from "../../ui/confirm.tsx";
import { Alert } from "../../ui/parts.tsx";
import type { Props } from "./devices.tsx";
import { LineForm, LinkDialog, Panel } from "./parts.tsx";

export function Recovery({ lobby, profile, changed }: Props) {
  const [made, setMade] = useState<NewLink>();
  const [replacing, setReplacing] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const { recovery_link, address, unconfirmed_address } = profile;
  const make = () => call<NewLink>("me/recovery-link", undefined, {}).then(setMade).then(changed);
  const setAddress = (address: string) => call("me/address", undefined, { address }).then(changed);
  return (
    <Panel title="If you lose your devices">
      <p>
        {recovery_link
          ? "The recovery link that you made signs you in anywhere."
          : "A recovery link signs you in anywhere, even after a browser's data is cleared."}
      </p>
      <div class="row">
        <button type="button" onClick={() => recovery_link ? setReplacing(true) : make().catch(setProblem)}>
          {recovery_link ? "Replace the recovery link…" : "Make a recovery link"}
        </button>
      </div>
      {lobby.mail && (
        <LineForm
          mail
          key={address + unconfirmed_address}
          label={address ? "A link to sign in can be mailed to" : "Or give an address to mail a link to"}
          action="Save"
          value={unconfirmed_address || address}
          send={(typed) => setAddress(typed).then(() => "")}
        />
      )}
      {unconfirmed_address && (
        <p role="status">To confirm it, open the link that has been mailed to {unconfirmed_address}.</p>
      )}
      {(address || unconfirmed_address) && (
        <button
          type="button"
          onClick={() => setAddress("").catch(setProblem)}
        >
          Remove the address
        </button>
      )}
      <Alert problem={problem} />
      {replacing && (
        <Confirm
          title="Replace your recovery link?"
          yes="Replace it"
          act={make}
          close={() => setReplacing(false)}
        >
          <p>The old link will stop working.</p>
        </Confirm>
      )}
      {made && (
        <LinkDialog title="Your recovery link" made={made} close={() => setMade(undefined)}>
          <p>Keep it with your passwords: whoever has it can sign in as you. It is not shown again.</p>
          <button type="button" onClick={() => saveFile("tablejudge-recovery.txt", `${made.link}\n`)}>
            Save it as a file
          </button>
        </LinkDialog>
      )}
    </Panel>
  );
}
