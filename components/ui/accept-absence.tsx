import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { acceptAbsence } from "@/lib/api/sync";
import { call } from "@/lib/client/call";
import { useCan } from "@/lib/client/me";
import type { DoubtedList } from "@/lib/model/lists/list";
import { AccountList } from "./account-list";
import { ConsoleLink } from "./console-link";
import { FormDialog } from "./form-dialog";
import { useSubmit } from "./use-submit";
import { ServerMessage, VendorText } from "./vendor-text";

interface Absence {
  list: DoubtedList;
  accounts: string[];
  reason: string;
}

function AcceptDialog(props: Absence & { onClose: () => void }): ReactNode {
  const { list, accounts, reason, onClose } = props;
  const form = useSubmit(async () => {
    for (const account of accounts)
      await call(acceptAbsence, { params: { account }, body: { list } });
    toast(`Reading ${list} again`);
    onClose();
  });
  return (
    <FormDialog
      size="medium"
      title="Accept the change"
      onClose={onClose}
      form={form}
      submitLabel="Remove the rows"
    >
      <p>
        <AccountList ids={accounts} />: <ServerMessage accounts={accounts}>{reason}</ServerMessage>
      </p>
      <p>
        <VendorText>
          Check the vendor's own console first. Parapet reads the list once more, and removes the
          rows that are still missing. Any that the vendor lists again come back.{" "}
          <ConsoleLink account={accounts.length === 1 ? accounts[0] : undefined} />
        </VendorText>
      </p>
    </FormDialog>
  );
}

/** Lets an admin confirm that most of a list really has disappeared at the vendor. */
export function AcceptAbsence(props: Absence): ReactNode {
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
