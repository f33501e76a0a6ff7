import { useState, type ReactNode } from "react";
import { SettingsSection } from "@/components/settings/settings-page";
import { Button } from "@/components/ui/button";
import { ReadFailure } from "@/components/ui/read-failure";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { listChanges } from "@/lib/api/people/people";
import { useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { changeTitle, type PendingChange } from "@/lib/model/people/people-changes";
import { DecisionDialog, type Decision } from "./decision-dialog";
import { keptFresh } from "./use-team-refresh";

function Waiting({
  pending,
  onDecide,
}: {
  pending: PendingChange;
  onDecide: (decision: Decision) => void;
}): ReactNode {
  const { email, accounts } = useMe();
  const title = changeTitle(
    pending.change,
    (id) => accounts.find((one) => one.id === id)?.name ?? id,
  );
  const isOwn = pending.requestedBy === email;
  const refusal = isOwn ? "Withdraw" : "Reject";
  return (
    <li className="flex flex-wrap items-center gap-2 px-3 py-2.5">
      <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
        <p className="font-medium">
          <Untrusted>{title}</Untrusted>
        </p>
        <p className="text-muted">
          Asked for by {isOwn ? "you" : pending.requestedBy}. Expires{" "}
          <Time value={pending.lapsesAt} as="exact" />.
        </p>
      </div>
      <Button onClick={() => onDecide({ pending, title, verb: refusal })}>{refusal}</Button>
      <Button
        variant="primary"
        unavailable={isOwn && "Nobody approves their own change."}
        onClick={() => onDecide({ pending, title, verb: "Approve" })}
      >
        Approve
      </Button>
    </li>
  );
}

/** Renders nothing while no change is waiting. */
export function PendingChanges(): ReactNode {
  const { data, error, refetch } = useApiQuery(listChanges, {}, keptFresh);
  const [decision, setDecision] = useState<Decision>();
  return (
    <>
      {error && (
        <ReadFailure what="the changes that wait" reason={error.message} onRetry={refetch} />
      )}
      {data && data.items.length > 0 && (
        <SettingsSection title="Waiting for a second admin">
          <ul className="divide-y rounded-lg border bg-sunken">
            {data.items.map((pending) => (
              <Waiting key={pending.id} pending={pending} onDecide={setDecision} />
            ))}
          </ul>
        </SettingsSection>
      )}
      {decision && <DecisionDialog {...decision} onClose={() => setDecision(undefined)} />}
    </>
  );
}
