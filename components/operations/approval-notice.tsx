import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { useMe } from "@/lib/client/me";
import { dispositionLabels } from "@/lib/model/incidents/incident";
import type { OperationSpec, Operation } from "@/lib/model/operations/operation";
import { approvalReason, MAX_UNAPPROVED_ISOLATIONS } from "@/lib/model/operations/operation-rules";
import { counted } from "@/lib/model/text/words";

export function WaitNotice({ children }: { children: ReactNode }): ReactNode {
  return (
    <div role="status" className="flex gap-2 rounded-md bg-caution-soft px-3 py-2 text-caution">
      <Hourglass className="mt-0.75" />
      <p className="min-w-0 flex-1 wrap-anywhere">{children}</p>
    </div>
  );
}

/** Says, before it is requested, whether an operation will wait for an admin. */
export function ApprovalNotice({ spec }: { spec: OperationSpec }): ReactNode {
  const me = useMe();
  const reason = approvalReason(me, spec);
  if (reason === null) return null;
  // Only the server knows, for a retry, the types of the devices that are left.
  if (approvalReason(me, spec, ["workstation"]) === null) {
    return (
      <WaitNotice>
        This will wait for an admin, unless it is for at most {MAX_UNAPPROVED_ISOLATIONS}{" "}
        workstations and laptops, none of them protected.
      </WaitNotice>
    );
  }
  return (
    <WaitNotice>
      <strong className="font-semibold">This will wait for an admin.</strong> {reason} Nothing is
      sent until one approves it.
    </WaitNotice>
  );
}

/** What an approver needs to know that the request itself does not say. */
export function ChangedSince({ operation }: { operation: Operation }): ReactNode {
  const { closedIncident, counts } = operation;
  const disposition = closedIncident?.disposition;
  return (
    <>
      {closedIncident && (
        <Notice tone="warning">
          Its {operation.kind === "contain" && operation.options.case ? "case" : "incident"} has
          been closed
          {disposition && ` as ${dispositionLabels[disposition].toLowerCase()}`}. Check that this is
          still wanted.
        </Notice>
      )}
      {counts.cancelled > 0 && (
        <Notice tone="warning">
          A newer operation has superseded {counted(counts.cancelled, "target")}, which will not be
          sent.
        </Notice>
      )}
    </>
  );
}
