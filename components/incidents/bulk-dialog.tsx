import { useRef, useState, type ReactNode } from "react";
import { announceOperation } from "@/components/operations/announce";
import { AccountCounts } from "@/components/table/account-counts";
import { FormDialog } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useSubmit } from "@/components/ui/use-submit";
import { requestOperation } from "@/lib/api/operations";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import type { Disposition } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/lists/list";
import type { OperationSpec } from "@/lib/model/operations/operation";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { DispositionField } from "./disposition-field";

export type BulkSpec = Extract<OperationSpec, { kind: "setStatus" | "assign" }>;

export interface BulkChange {
  spec: BulkSpec;
  /** As they were when the dialog opened, each with the revision at which it was selected. */
  targets: (RecordKey & { revision: number | undefined })[];
}

interface Props extends BulkChange {
  onSent: () => void;
  onClose: () => void;
}

export function BulkDialog({ spec: asked, targets, onSent, onClose }: Props): ReactNode {
  const { send } = useRequestOperation(requestOperation);
  const [disposition, setDisposition] = useState<Disposition>();
  const [reason, setReason] = useState("");
  const countField = useRef<HTMLInputElement>(null);
  const submitButton = useRef<HTMLButtonElement>(null);
  const count = targets.length;
  const isNeeded = count > mostWithoutTyping;
  const confirmation = useCountConfirmation(count, { isNeeded, ref: countField });

  const isClosing = asked.kind === "setStatus" && asked.options.status === "closed";
  const spec: BulkSpec = isClosing
    ? { ...asked, options: { status: "closed", disposition } }
    : asked;
  const lack = isClosing && !disposition && "Choose a disposition first.";

  // Its keys must work from the queue's first script, which holds no form library.
  const form = useSubmit(async () => {
    const operation = await send({ body: { ...spec, targets, reason } });
    if (!operation) return;
    announceOperation(operation);
    onClose();
    onSent();
  });

  return (
    <FormDialog
      form={{ ...form, isDirty: reason !== "" }}
      title={`${specTitle(asked, count)}?`}
      onClose={onClose}
      submitLabel={specTitle(spec, count)}
      submitRef={submitButton}
      disabledReason={lack || confirmation.disabledReason}
      besideButtons={confirmation.field}
    >
      <AccountCounts targets={targets} noun={incidentList.noun} />
      {isClosing && (
        <DispositionField
          chosen={disposition}
          onChoose={setDisposition}
          onKeyed={() => (countField.current ?? submitButton.current)?.focus()}
        />
      )}
      <TextField
        autoFocus={!isClosing}
        label={
          asked.kind === "assign"
            ? "Reason (optional, kept on the receipt)"
            : "Comment (optional, added to each)"
        }
        maxLength={limits.commentCharacters}
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}
