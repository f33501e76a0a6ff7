import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { SecretDialog } from "@/components/settings/secret-dialog";
import { FormDialog } from "@/components/ui/form-dialog";
import { Untrusted } from "@/components/ui/untrusted";
import { useSubmit } from "@/components/ui/use-submit";
import { approveChange, rejectChange } from "@/lib/api/people/people";
import { call } from "@/lib/client/call";
import type { PendingChange } from "@/lib/model/people/people-changes";
import { useTeamRefresh } from "./use-team-refresh";

export interface Decision {
  pending: PendingChange;
  title: string;
  verb: "Approve" | "Reject" | "Withdraw";
}

export function DecisionDialog({
  pending,
  title,
  verb,
  onClose,
}: Decision & { onClose: () => void }): ReactNode {
  const { id, change, requestedBy } = pending;
  const refresh = useTeamRefresh();
  const [code, setCode] = useState<string>();

  const form = useSubmit(async () => {
    const args = { params: { id } };
    const given =
      verb === "Approve"
        ? (await call(approveChange, args)).code
        : await call(rejectChange, args).then(() => null);
    if (given) setCode(given);
    await refresh();
    if (given) return;
    toast(verb === "Approve" ? `Done: ${title}` : "The change will not be made");
    onClose();
  });

  if (code && change.kind !== "security") {
    return (
      <SecretDialog title={`Code for ${change.email}`} label="Code" secret={code} onClose={onClose}>
        <p>
          The link that {requestedBy} holds works only with this code. Give it to {change.email}{" "}
          yourself, and to nobody else: whoever has both can become this admin.
        </p>
      </SecretDialog>
    );
  }
  return (
    <FormDialog
      form={form}
      size="medium"
      title={`${verb} this change`}
      submitLabel={verb}
      onClose={onClose}
    >
      <p className="font-medium wrap-anywhere">
        <Untrusted>{title}</Untrusted>
      </p>
      <p className="text-muted">Asked for by {requestedBy}.</p>
    </FormDialog>
  );
}
