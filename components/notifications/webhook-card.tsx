import { useMutation } from "@tanstack/react-query";
import { useId, useState, type ReactNode } from "react";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { useAccountChoices } from "@/components/settings/use-account-choices";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Fact, Facts } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { deleteWebhook, testWebhook } from "@/lib/api/notifications/webhooks";
import { call } from "@/lib/client/call";
import { noticeKinds } from "@/lib/model/notifications/notice";
import { formatLabels, type DeliveryResult, type Webhook } from "@/lib/model/notifications/webhook";
import { humanize } from "@/lib/model/text/words";

function LastResult({ result }: { result: DeliveryResult | null }): ReactNode {
  if (!result) return <span className="text-muted">Nothing has been sent yet.</span>;
  const { delivered, detail, timestamp, retryAt } = result;
  return (
    <span>
      <Badge tone={delivered ? "neutral" : "danger"}>{delivered ? "Delivered" : "Failed"}</Badge>{" "}
      <Time value={timestamp} as="ago" />. {detail}
      {retryAt !== null && (
        <>
          {" Next try: "}
          <Time value={retryAt} as="brief" />.
        </>
      )}
    </span>
  );
}

interface Props {
  webhook: Webhook;
  onEdit: () => void;
  onChanged: () => Promise<unknown>;
}

export function WebhookCard({ webhook, onEdit, onChanged }: Props): ReactNode {
  const { id, name, format, host, events, accounts, lastResult } = webhook;
  const known = useAccountChoices(accounts);
  const heading = useId();
  const [isDeleting, setDeleting] = useState(false);
  const test = useMutation({
    mutationFn: () => call(testWebhook, { params: { id } }),
    onSuccess: onChanged,
  });
  const nameOf = (account: string): string =>
    known.find((one) => one.value === account)?.label ?? account;

  async function remove(): Promise<boolean> {
    await call(deleteWebhook, { params: { id } });
    await onChanged();
    return true;
  }

  return (
    <section aria-labelledby={heading} className="space-y-2.5 rounded-lg border px-4 py-3.5">
      <div className="flex flex-wrap items-center gap-2">
        <h3 id={heading} className="min-w-0 flex-1 basis-40 font-semibold wrap-anywhere">
          <Untrusted>{name}</Untrusted>
        </h3>
        <div className="flex gap-2">
          <Button
            unavailable={test.isPending && "Waiting for the receiver."}
            onClick={() => test.mutate()}
          >
            {test.isPending ? "Sending…" : "Send a test"}
          </Button>
          <Button onClick={onEdit}>Edit</Button>
          <Button onClick={() => setDeleting(true)}>Delete</Button>
        </div>
      </div>
      <Facts>
        <Fact label="Sends">{`${formatLabels[format]} to ${host}`}</Fact>
        <Fact label="Events">
          {humanize(events.map((event) => noticeKinds[event].noun[1]).join(", "))}
        </Fact>
        {(known.length > 1 || accounts !== "all") && (
          <Fact label="Accounts">
            <Untrusted>
              {accounts === "all" ? "All accounts" : accounts.map(nameOf).join(", ")}
            </Untrusted>
          </Fact>
        )}
        <Fact label="Last result">
          <LastResult result={lastResult} />
        </Fact>
      </Facts>
      <p role="status" className="sr-only">
        {test.data?.lastResult?.detail}
      </p>
      {test.error && <Notice tone="danger">{test.error.message}</Notice>}
      {isDeleting && (
        <ConfirmDialog
          title={`Delete ${name}?`}
          submitLabel="Delete webhook"
          isDangerous
          onConfirm={remove}
          onClose={() => setDeleting(false)}
        >
          <p>Nothing more is sent to {host}, not even what is waiting for another try.</p>
        </ConfirmDialog>
      )}
    </section>
  );
}
