import type { ReactNode } from "react";
import { WaitNotice } from "@/components/operations/approval-notice";
import { TickField } from "@/components/ui/tick-field";
import { useMe } from "@/lib/client/me";
import {
  containmentSteps,
  waitReason,
  type ContainmentSplit,
  type ReviewedChoice,
} from "@/lib/model/containment/containment";
import { stepsTitle } from "@/lib/model/operations/operation-titles";

interface Props {
  choice: ReviewedChoice;
  offer: ContainmentSplit | null;
  isSplit: boolean;
  onSplit: (isSplit: boolean) => void;
}

/** Says what will wait for an admin, and offers to send the rest now. */
export function ContainmentApproval({ choice, offer, isSplit, onSplit }: Props): ReactNode {
  const waiting = offer && isSplit ? offer.waiting : choice;
  const reason = waitReason(useMe(), waiting);
  if (reason === null) return null;
  return (
    <>
      {offer && (
        <TickField checked={isSplit} onChange={onSplit}>
          Send now what needs no approval, and request the rest
        </TickField>
      )}
      <WaitNotice>
        {waiting === choice ? (
          <>
            <strong className="font-semibold">This will wait for an admin.</strong> {reason} Nothing
            is sent until one approves it.
          </>
        ) : (
          <>
            <strong className="font-semibold">The rest will wait for an admin.</strong>{" "}
            {stepsTitle(containmentSteps(waiting))}. {reason}
          </>
        )}
      </WaitNotice>
    </>
  );
}
