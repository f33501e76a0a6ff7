import { ChevronDown } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { announceOperation } from "@/components/operations/announce";
import type { Selection } from "@/components/table/use-selection";
import { AccountName } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { deferred } from "@/components/ui/deferred";
import { FormDialog } from "@/components/ui/form-dialog";
import { KeyHint } from "@/components/ui/key-hint";
import { TextField } from "@/components/ui/labelled-field";
import { Menu, MenuItem } from "@/components/ui/menu";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { useSubmit } from "@/components/ui/use-submit";
import { requestOperation } from "@/lib/api/operations";
import { useHasSeveralAccounts, useMe } from "@/lib/client/me";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import { statusLabels, type Disposition } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { limits } from "@/lib/model/limits";
import { keyOf, type ListDefinition, type RecordKey } from "@/lib/model/lists/list";
import type { OperationSpec } from "@/lib/model/operations/operation";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { counted } from "@/lib/model/text/words";
import { AssigneeItems } from "./assignee-items";
import { DispositionField } from "./disposition-field";
import { sayDisabledReason } from "./use-incident-change";

const CaseMenu = deferred(async () => (await import("./case-menu")).CaseMenu);

const openStatuses = ["new", "viewed"] as const;

type BulkSpec = Extract<OperationSpec, { kind: "setStatus" | "assign" }>;

interface BulkChange {
  spec: BulkSpec;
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
  onSent: () => void;
  onClose: () => void;
}

function BulkDialog({ spec: asked, targets, onSent, onClose }: BulkDialogProps): ReactNode {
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

interface Props {
  selection: Selection;
  hasKeys: boolean;
}

export function BulkActions({ selection, hasKeys }: Props): ReactNode {
  const { targets, revisions, disabledReason } = selection;
  const { email } = useMe();
  const [change, setChange] = useState<BulkChange | null>(null);

  const asSeen = (): BulkChange["targets"] =>
    targets.map((target) => ({ ...target, revision: revisions.get(keyOf(target)) }));
  const ask = (spec: BulkSpec): void =>
    disabledReason ? sayDisabledReason(disabledReason) : setChange({ spec, targets: asSeen() });
  const close = (): void => ask({ kind: "setStatus", options: { status: "closed" } });
  const assign = (assignee: string | null): void => ask({ kind: "assign", options: { assignee } });
  useHotkeys(hasKeys && targets.length > 0 ? { e: close, a: () => assign(email) } : {});

  const trigger = (label: string): ReactNode => (
    <Button unavailable={disabledReason}>
      {label}
      <ChevronDown className="opacity-70" />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger("Set status")} disabled={Boolean(disabledReason)}>
        {openStatuses.map((status) => (
          <MenuItem key={status} onSelect={() => ask({ kind: "setStatus", options: { status } })}>
            {statusLabels[status]}
          </MenuItem>
        ))}
        <MenuItem onSelect={close}>{statusLabels.closed}</MenuItem>
      </Menu>
      <Menu trigger={trigger("Assign")} disabled={Boolean(disabledReason)}>
        <AssigneeItems incidents={targets} onChoose={assign} />
      </Menu>
      <CaseMenu selection={selection} />
      <Button
        aria-keyshortcuts={hasKeys ? "e" : undefined}
        unavailable={disabledReason}
        onClick={close}
      >
        Close…
        {hasKeys && <KeyHint>e</KeyHint>}
      </Button>
      {change && (
        <BulkDialog {...change} onSent={selection.clear} onClose={() => setChange(null)} />
      )}
    </>
  );
}
