import { useRef, useState, type ReactNode } from "react";
import { announceOperation } from "@/components/operations/announce";
import { AccountName } from "@/components/ui/account-name";
import { FormDialog } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useSubmit } from "@/components/ui/use-submit";
import { requestOperation } from "@/lib/api/operations";
import { useHasSeveralAccounts } from "@/lib/client/me";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { limits } from "@/lib/model/limits";
import type { ListDefinition, RecordKey } from "@/lib/model/lists/list";
import {
  incidentChangeTitle,
  type IncidentSpec,
} from "@/lib/model/operations/incident-change-title";
import { counted } from "@/lib/model/text/words";
import { DispositionField } from "./disposition-field";

export interface BulkChange {
  spec: IncidentSpec;
  /** As they were when the dialog opened, each with the revision at which it was selected. */
  targets: (RecordKey & { revision: number | undefined })[];
}

interface AccountCountsProps {
  targets: RecordKey[];
  noun: ListDefinition["noun"];
}

/** How many of a selection are in each account, most first. */
function AccountCounts({ targets, noun }: AccountCountsProps): ReactNode {
  if (!useHasSeveralAccounts()) return null;
  const counts = new Map<string, number>();
  for (const { account } of targets) counts.set(account, (counts.get(account) ?? 0) + 1);
  return (
    <ul
      aria-label="By account"
      tabIndex={counts.size > 5 ? 0 : undefined}
      className="max-h-48 overflow-y-auto border-t"
    >
      {[...counts]
        .sort(([, one], [, other]) => other - one)
        .map(([account, count]) => (
          <li key={account} className="flex h-9 items-center justify-between gap-3 border-b">
            <span className="truncate">
              <AccountName id={account} />
            </span>{" "}
            <span className="shrink-0 text-muted">{counted(count, noun.one, noun.many)}</span>
          </li>
        ))}
    </ul>
  );
}

interface BulkDialogProps extends BulkChange {
  onSent?: () => void;
  onClose: () => void;
}

export function BulkDialog({ spec: asked, targets, onSent, onClose }: BulkDialogProps): ReactNode {
  const { send } = useRequestOperation(requestOperation);
  const [disposition, setDisposition] = useState(
    asked.kind === "setStatus" ? asked.options.disposition : undefined,
  );
  const [reason, setReason] = useState("");
  const countField = useRef<HTMLInputElement>(null);
  const submitButton = useRef<HTMLButtonElement>(null);
  const count = targets.length;
  const isNeeded = count > mostWithoutTyping;
  const confirmation = useCountConfirmation(count, { isNeeded, ref: countField });

  const isClosing = asked.kind === "setStatus" && asked.options.status === "closed";
  const spec: IncidentSpec = isClosing
    ? { ...asked, options: { status: "closed", disposition } }
    : asked;
  const question: IncidentSpec = isClosing ? { ...asked, options: { status: "closed" } } : asked;
  const lack = isClosing && !disposition && "Choose a disposition first.";

  // Its keys must work from the queue's first script, which holds no form library.
  const form = useSubmit(async () => {
    const operation = await send({ body: { ...spec, targets, reason } });
    if (!operation) return;
    announceOperation(operation);
    onClose();
    onSent?.();
  });

  return (
    <FormDialog
      form={{ ...form, isDirty: reason !== "" }}
      title={`${incidentChangeTitle(question, count)}?`}
      onClose={onClose}
      submitLabel={incidentChangeTitle(spec, count)}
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
