import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Untrusted } from "@/components/ui/untrusted";
import type { Draft } from "@/lib/model/action-draft";
import type { ActionPlan } from "@/lib/model/action-plan";
import type { Deed } from "@/lib/model/operation";
import { deedTitle } from "@/lib/model/operation-rules";
import { ApprovalNotice } from "./approval-notice";
import { ConfirmDialog } from "./confirm-dialog";
import { DeedPreview, viewOf } from "./deed-summary";
import { useRequestAction, useRequestObstacle } from "./use-request-action";

interface DialogProps {
  account: string;
  plan: ActionPlan;
  onClose: () => void;
}

function ActionDialog({ account, plan, onClose }: DialogProps): ReactNode {
  const request = useRequestAction();
  const deed: Deed = { kind: "action", options: plan };
  const { effect, isDangerous } = viewOf(deed);
  const title = deedTitle(deed, 1);
  return (
    <ConfirmDialog
      title={`${title}?`}
      deed={title}
      isDangerous={isDangerous}
      noteLabel="Reason"
      onConfirm={(reason) => request(account, plan, reason)}
      onClose={onClose}
    >
      {effect}
      <DeedPreview deed={deed} accounts={[account]} />
      <ApprovalNotice deed={deed} />
    </ConfirmDialog>
  );
}

interface Props {
  label: string;
  account: string;
  draft: Draft;
}

/** An action with nothing to fill in. Its dialog keeps the plan as it was at the click. */
export function ActionButton({ label, account, draft }: Props): ReactNode {
  const [frozen, setFrozen] = useState<ActionPlan>();
  return (
    <>
      <Button
        className="max-w-full"
        unavailable={useRequestObstacle() || draft.fault?.sentence}
        onClick={() => setFrozen(draft.plan)}
      >
        <span className="truncate">
          <Untrusted>{`${label}…`}</Untrusted>
        </span>
      </Button>
      {frozen && (
        <ActionDialog account={account} plan={frozen} onClose={() => setFrozen(undefined)} />
      )}
    </>
  );
}
