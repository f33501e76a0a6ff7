import { useRef, useState, type ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { Untrusted } from "@/components/ui/untrusted";
import { useMe } from "@/lib/client/me";
import type { ActionPlan } from "@/lib/model/actions/action-plan";
import type { OperationSpec } from "@/lib/model/operations/operation";
import { approvalReason } from "@/lib/model/operations/operation-rules";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { problem } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import type { Draft } from "./action-draft";
import { ApprovalNotice, WaitNotice } from "./approval-notice";
import { ConfirmDialog } from "./confirm-dialog";
import { SpecPreview, viewOf } from "./spec-summary";
import { useAccountChoice } from "./use-account-choice";
import { useRequestAction, useRequestDisabledReason } from "./use-request-action";

interface DialogProps {
  account: string;
  plan: ActionPlan;
  onClose: () => void;
}

function ActionDialog({ account, plan, onClose }: DialogProps): ReactNode {
  const request = useRequestAction();
  const spec: OperationSpec = { kind: "action", options: plan };
  const { effect, isDangerous } = viewOf(spec);
  const title = specTitle(spec, 1);

  const me = useMe();
  const spreads = plan.command === "blockAddress" && plan.incidentId !== null;
  const others = spreads ? me.accounts.filter(({ id }) => id !== account) : [];
  const also = useAccountChoice("Also in these accounts", others, []);
  const elsewhere = { ...plan, incidentId: null, entityId: null, ownEntity: false };
  const waitsHere = approvalReason(me, spec) !== null;
  const waitsElsewhere =
    also.chosen.length > 0 && approvalReason(me, { ...spec, options: elsewhere }) !== null;
  const isRequestedHere = useRef(false);

  // Two operations, as only this account has the incident. A retry must not repeat the first.
  async function confirm(reason: string): Promise<boolean> {
    if (also.disabledReason) throw problem(400, also.disabledReason);
    isRequestedHere.current ||= await request([account], plan, reason);
    if (!isRequestedHere.current) return false;
    return also.chosen.length === 0 || request(also.chosen, elsewhere, reason);
  }

  return (
    <ConfirmDialog
      title={`${title}?`}
      submitLabel={
        also.chosen.length > 0 ? `${title} in ${also.chosen.length + 1} accounts` : title
      }
      isDangerous={isDangerous}
      noteLabel="Reason"
      onConfirm={confirm}
      onClose={onClose}
    >
      {effect}
      <SpecPreview spec={spec} accounts={[account, ...also.chosen]} />
      {others.length > 0 && also.field}
      {waitsElsewhere && !waitsHere ? (
        <WaitNotice>
          <strong className="font-semibold">
            The block in <AccountName id={account} /> is sent at once.
          </strong>{" "}
          In {counted(also.chosen.length, "other account")} it will wait for an admin, because there
          it acts on the whole account.
        </WaitNotice>
      ) : (
        <ApprovalNotice spec={spec} />
      )}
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
        unavailable={useRequestDisabledReason() || draft.fieldError?.sentence}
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
