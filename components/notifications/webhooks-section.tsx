import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { SettingsSection } from "@/components/settings/settings-page";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/empty-state";
import { ReadFailure } from "@/components/ui/read-failure";
import { listWebhooks } from "@/lib/api/notifications/webhooks";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { Webhook } from "@/lib/model/notifications/webhook";
import { SECOND } from "@/lib/model/time/time";
import { WebhookCard } from "./webhook-card";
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
      title="Webhooks"
      description="Post to Slack, Teams or a receiver of your own. Past five messages in a minute, the rest go as one summary."
      actions={
        <Button variant="primary" onClick={() => setEditing("new")}>
          <Plus /> Add webhook
        </Button>
      }
    >
      {error && <ReadFailure what="the webhooks" reason={error.message} onRetry={refetch} />}
      {!data && !error && <Loading>Loading the webhooks…</Loading>}
      {data?.items.length === 0 && (
        <p className="rounded-lg border border-dashed px-4 py-6 text-center text-muted">
          No webhooks yet. Add one to notify the team even when nobody has Parapet open.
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
