import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { SecretDialog } from "@/components/settings/secret-dialog";
import { SettingsSection } from "@/components/settings/settings-page";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { ReadFailure } from "@/components/ui/read-failure";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useSubmit } from "@/components/ui/use-submit";
import { approveChange, listChanges, rejectChange } from "@/lib/api/people/people";
import { call } from "@/lib/client/call";
import { useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { changeTitle, type PendingChange } from "@/lib/model/people/people-changes";
import { rulePath } from "@/lib/model/record-paths";
import { keptFresh, usePeopleRefresh } from "./use-people-refresh";

interface Decision {
  pending: PendingChange;
  title: string;
  verb: "Approve" | "Reject" | "Withdraw";
}

function DecisionDialog({
  pending,
  title,
  verb,
  onClose,
}: Decision & { onClose: () => void }): ReactNode {
  const { id, change, requestedBy } = pending;
  const refresh = usePeopleRefresh();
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

  if (code && "email" in change) {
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
      {change.kind === "containRule" && (
        <p className="wrap-anywhere">
          It isolates workstations and laptops without asking, in accounts that have agreed. Its
          reason: <Untrusted>{change.to.reason}</Untrusted>{" "}
          <TextLink href={rulePath(change.id)}>Open the rule</TextLink>
        </p>
      )}
      <p className="text-muted">Asked for by {requestedBy}.</p>
    </FormDialog>
  );
}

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
