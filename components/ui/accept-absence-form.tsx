import type { ReactNode } from "react";
import { toast } from "sonner";
import { acceptAbsence } from "@/lib/api/sync";
import { call } from "@/lib/client/call";
import type { DoubtedList } from "@/lib/model/list";
import { AccountList } from "./account-list";
import { ConsoleLink } from "./console-link";
import { DialogForm } from "./form-dialog";
import { Untrusted } from "./untrusted";
import { useSubmit } from "./use-form";

export interface Absence {
  list: DoubtedList;
  accounts: string[];
  reason: string;
}

export function AcceptAbsenceForm(props: Absence & { onClose: () => void }): ReactNode {
  const { list, accounts, reason, onClose } = props;
  const form = useSubmit(async () => {
    for (const account of accounts)
      await call(acceptAbsence, { params: { account }, body: { list } });
    toast(`Reading ${list} again`);
    onClose();
  });
  return (
    <DialogForm form={form} submitLabel="Remove the rows">
      <p>
        <AccountList ids={accounts} />: <Untrusted>{reason}</Untrusted>
      </p>
      <p>
        Check the vendor's own console first. Parapet reads the list once more, and removes the rows
        that are still missing. Any that the vendor lists again come back.{" "}
        <ConsoleLink account={accounts.length === 1 ? accounts[0] : undefined} />
      </p>
    </DialogForm>
  );
}
