import { useRef, useState, type ReactNode } from "react";
import { announceOperation } from "@/components/operations/announce";
import { AccountCounts } from "@/components/table/account-counts";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { requestOperation } from "@/lib/api/operations";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import type { Disposition } from "@/lib/model/incident";
import { incidentList } from "@/lib/model/incident-list";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/list";
import type { Deed } from "@/lib/model/operation";
import { deedTitle } from "@/lib/model/operation-titles";
import { messageOf } from "@/lib/model/problem";
import { DispositionField } from "./disposition-field";

export type BulkDeed = Extract<Deed, { kind: "setStatus" | "assign" }>;

export interface BulkChange {
  deed: BulkDeed;
  /** As they were when the dialog opened, each with the revision at which it was selected. */
  targets: (RecordKey & { revision: number | undefined })[];
}

interface Props extends BulkChange {
  onSent: () => void;
  onClose: () => void;
}

export function BulkDialog({ deed: asked, targets, onSent, onClose }: Props): ReactNode {
  const { send, isBusy } = useRequestOperation(requestOperation);
  const [disposition, setDisposition] = useState<Disposition>();
  const [reason, setReason] = useState("");
  const [failure, setFailure] = useState<string>();
  const countField = useRef<HTMLInputElement>(null);
  const submitButton = useRef<HTMLButtonElement>(null);
  const count = targets.length;
  const isNeeded = count > mostWithoutTyping;
  const confirmation = useCountConfirmation(count, { isNeeded, ref: countField });

  const isClosing = asked.kind === "setStatus" && asked.options.status === "closed";
  const deed: BulkDeed = isClosing
    ? { ...asked, options: { status: "closed", disposition } }
    : asked;
  const lack = isClosing && !disposition && "Choose a disposition first.";
  const obstacle = isBusy ? "Sending…" : lack || confirmation.obstacle;

  async function submit(): Promise<void> {
    try {
      const operation = await send({ body: { ...deed, targets, reason } });
      if (!operation) return;
      announceOperation(operation);
      onClose();
      onSent();
    } catch (error) {
      setFailure(messageOf(error));
    }
  }

  return (
    <Dialog title={`${deedTitle(asked, count)}?`} onClose={onClose}>
      <form
        className="flex min-h-0 flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          if (!obstacle) void submit();
        }}
      >
        <div className="-m-1 space-y-3 overflow-y-auto p-1">
          <AccountCounts targets={targets} noun={incidentList.noun} />
          {isClosing && (
            <DispositionField
              chosen={disposition}
              onChoose={setDisposition}
              onKeyed={() => (countField.current ?? submitButton.current)?.focus()}
            />
          )}
          <label className="block">
            <span className="font-semibold">{asked.kind === "assign" ? "Reason" : "Comment"}</span>{" "}
            <span className="text-muted">
              (optional, {asked.kind === "assign" ? "kept on the receipt" : "added to each"})
            </span>
            <input
              autoFocus={!isClosing}
              maxLength={limits.commentCharacters}
              className="mt-1 h-7.5 w-full field px-2.5"
              value={reason}
              onChange={({ target }) => setReason(target.value)}
            />
          </label>
        </div>
        {failure && !isBusy && (
          <Notice tone="danger">
            <Untrusted>{failure}</Untrusted>
          </Notice>
        )}
        <div className="flex flex-wrap items-center justify-end gap-2 border-t pt-3">
          {confirmation.field}
          <div className="flex min-w-0 gap-2 max-sm:w-full">
            <Button onClick={onClose}>Cancel</Button>
            <Button
              ref={submitButton}
              type="submit"
              variant="primary"
              unavailable={obstacle}
              className="min-w-0 shrink! max-sm:grow"
            >
              <span className="truncate">{deedTitle(deed, count)}</span>
            </Button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}
