import { useMutation } from "@tanstack/react-query";
import { FlaskConical, Plus } from "lucide-react";
import { useId, useState, type ReactNode } from "react";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { SettingsSection } from "@/components/settings/settings-page";
import { useAccountChoices } from "@/components/settings/use-account-choices";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/empty-state";
import { Fact, Facts } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { ReadFailure } from "@/components/ui/read-failure";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { deleteWebhook, listWebhooks, testWebhook } from "@/lib/api/notifications/webhooks";
import { call } from "@/lib/client/call";
import { useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { noticeKinds } from "@/lib/model/notifications/notice";
import { formatLabels, type DeliveryResult, type Webhook } from "@/lib/model/notifications/webhook";
import { counted, humanize } from "@/lib/model/text/words";
import { SECOND } from "@/lib/model/time/time";
import { WebhookDialog } from "./webhook-dialog";

function SecretDialog({ secret, onClose }: { secret: string; onClose: () => void }): ReactNode {
  return (
    <Dialog title="Signing secret" size="medium" onClose={onClose}>
      <p>The receiver checks each message with it. Copy it now: it is never shown again.</p>
      <div className="flex items-center justify-between gap-2 rounded-md bg-sunken p-3">
        <code className="font-mono wrap-anywhere">{secret}</code>
        <CopyButton label="signing secret" text={secret} />
      </div>
      <Button variant="primary" className="self-end" onClick={onClose}>
        Done
      </Button>
    </Dialog>
  );
}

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

interface WebhookCardProps {
  webhook: Webhook;
  onEdit: () => void;
  onChanged: () => Promise<unknown>;
}

function WebhookCard({ webhook, onEdit, onChanged }: WebhookCardProps): ReactNode {
  const {
    id,
    name,
    format,
    host,
    events,
    to,
    accounts,
    lastResult,
    lastLoss,
    queued = 0,
  } = webhook;
  const receiver = to?.join(", ") ?? host;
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
        <Fact label="Sends">{`${formatLabels[format]} to ${receiver}`}</Fact>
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
        {queued > 0 && <Fact label="Waiting">{counted(queued, "mail")}</Fact>}
      </Facts>
      {lastLoss && lastLoss.timestamp !== lastResult?.timestamp && (
        <Notice tone="warning">
          A message was not delivered <Time value={lastLoss.timestamp} as="ago" />.{" "}
          {lastLoss.detail} A test that arrives clears this.
        </Notice>
      )}
      <p role="status" className="sr-only">
        {test.data?.lastResult?.detail}
      </p>
      {test.error && <Notice tone="danger">{test.error.message}</Notice>}
      {isDeleting && (
        <ConfirmDialog
          title={`Delete ${name}?`}
          submitLabel="Delete destination"
          isDangerous
          onConfirm={remove}
          onClose={() => setDeleting(false)}
        >
          <p>Nothing more is sent to {receiver}, not even what is waiting for another try.</p>
        </ConfirmDialog>
      )}
    </section>
  );
}

function DemoMailbox(): ReactNode {
  const { simulatorUrl } = useMe();
  if (simulatorUrl === null) return null;
  return (
    <p className="flex gap-2 text-muted">
      <FlaskConical className="mt-0.75" />
      <span>
        Demo: open the{" "}
        <TextLink href={`${simulatorUrl}/mailbox`} target="_blank">
          simulated mailbox
        </TextLink>{" "}
        to read the mail that Parapet sends, to any address.
      </span>
    </p>
  );
}

export function WebhooksSection(): ReactNode {
  const { data, error, refetch } = useApiQuery(listWebhooks, {}, { refetchInterval: 5 * SECOND });
  const [editing, setEditing] = useState<Webhook | "new">();
  const [secret, setSecret] = useState<string>();

  async function saved({ signingSecret }: Webhook): Promise<void> {
    await refetch();
    setEditing(undefined);
    setSecret(signingSecret);
  }

  return (
    <SettingsSection
      title="Destinations"
      description="Send e-mail, or post to Slack, Teams or a receiver of your own. In a flood, chat gets a summary, and e-mail gets one list for each account."
      actions={
        <Button variant="primary" onClick={() => setEditing("new")}>
          <Plus /> Add destination
        </Button>
      }
    >
      <DemoMailbox />
      {error && <ReadFailure what="the destinations" reason={error.message} onRetry={refetch} />}
      {!data && !error && <Loading>Loading the destinations…</Loading>}
      {data?.items.length === 0 && (
        <p className="rounded-lg border border-dashed px-4 py-6 text-center text-muted">
          No destinations yet. Add one to notify the team even when nobody has Parapet open.
        </p>
      )}
      {data?.items.map((webhook) => (
        <WebhookCard
          key={webhook.id}
          webhook={webhook}
          onEdit={() => setEditing(webhook)}
          onChanged={refetch}
        />
      ))}
      {editing && (
        <WebhookDialog
          webhook={editing === "new" ? undefined : editing}
          onSaved={saved}
          onClose={() => setEditing(undefined)}
        />
      )}
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(undefined)} />}
    </SettingsSection>
  );
}
