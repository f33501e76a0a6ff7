import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { acceptAbsence } from "@/lib/api/sync";
import { call } from "@/lib/client/call";
import { useCan } from "@/lib/client/me";
import type { DoubtedList } from "@/lib/model/list";
import { AccountList } from "./account-list";
import { Button } from "./button";
import { ConsoleLink } from "./console-link";
import { Dialog } from "./dialog";
import { Failure } from "./submission-form";
import { Untrusted } from "./untrusted";
import { useSubmission } from "./use-submission";

interface Props {
  list: DoubtedList;
  accounts: string[];
  reason: string;
}

function AcceptDialog({
  list,
  accounts,
  reason,
  onClose,
}: Props & { onClose: () => void }): ReactNode {
  const submission = useSubmission();
  const busy = submission.isBusy && "Waiting for Parapet's answer.";

  async function accept(): Promise<void> {
    for (const account of accounts)
      await call(acceptAbsence, { params: { account }, body: { list } });
    toast(`Reading ${list} again`);
    onClose();
  }

  // Not a form: a warning may stand inside one, which would be submitted as well.
  return (
    <Dialog title="Accept the change" size="medium" onClose={() => busy || onClose()}>
      <p>
        <AccountList ids={accounts} />: <Untrusted>{reason}</Untrusted>
      </p>
      <p>
        Check the vendor's own console first. Parapet reads the list once more, and removes the rows
        that are still missing. Any that the vendor lists again come back.{" "}
        <ConsoleLink account={accounts.length === 1 ? accounts[0] : undefined} />
      </p>
      <Failure of={submission} />
      <div className="flex justify-end gap-2">
        <Button unavailable={busy} onClick={onClose}>
          Cancel
        </Button>
        <Button variant="primary" unavailable={busy} onClick={() => void submission.run(accept)}>
          Remove the rows
        </Button>
      </div>
    </Dialog>
  );
}

/** Lets an admin end the doubt over a pass that dropped most of a list. */
export function AcceptAbsence(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useCan("sync:accept")) return null;
  return (
    <>
      {" "}
      <button
        type="button"
        className="font-medium whitespace-nowrap underline underline-offset-2"
        onClick={() => setOpen(true)}
      >
        Accept the change…
      </button>
      {isOpen && <AcceptDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
