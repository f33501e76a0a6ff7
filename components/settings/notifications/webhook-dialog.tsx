import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useAccountChoices } from "@/components/settings/use-account-choices";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { TickField } from "@/components/ui/tick-field";
import { addWebhook, editWebhook } from "@/lib/api/webhooks";
import { call } from "@/lib/client/call";
import { faultsOfRefusal } from "@/lib/model/field-faults";
import { noticeEvent, noticeKinds } from "@/lib/model/notice";
import {
  formatLabels,
  webhookFormat,
  type Webhook,
  type WebhookFormat,
  type WebhookInput,
} from "@/lib/model/webhook";
import { TickGroup } from "./tick-group";

type Draft = WebhookInput & { newSecret: boolean };

const addressHints: Record<WebhookFormat, string> = {
  slack: "From Incoming Webhooks in your Slack app.",
  teams: "From a Teams workflow that posts to a channel when a webhook request is received.",
  json: "Your own receiver. Its signing secret is shown once, when it is made.",
};
const formatChoices = webhookFormat.options.map((value) => ({ value, label: formatLabels[value] }));
const eventChoices = noticeEvent.options.map((value) => ({
  value,
  label: noticeKinds[value].label,
}));

function draftOf(webhook: Webhook | undefined): Draft {
  const {
    name = "",
    format = "slack",
    events = noticeEvent.options,
    accounts = "all",
  } = webhook ?? {};
  return { name, format, events, accounts, url: "", newSecret: false };
}

function save(
  id: string | undefined,
  { format, url, newSecret, ...choices }: Draft,
): Promise<Webhook> {
  if (id === undefined) return call(addWebhook, { body: { ...choices, format, url } });
  return call(editWebhook, {
    params: { id },
    body: { ...choices, newSecret, url: url || undefined },
  });
}

interface Props {
  /** Undefined for a new one. */
  webhook: Webhook | undefined;
  onSaved: (webhook: Webhook) => Promise<void>;
  onClose: () => void;
}

export function WebhookDialog({ webhook, onSaved, onClose }: Props): ReactNode {
  const [draft, setDraft] = useState(() => draftOf(webhook));
  const accountChoices = useAccountChoices(webhook?.accounts ?? [], draft.accounts);
  const change = (part: Partial<Draft>): void => setDraft({ ...draft, ...part });
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => save(webhook?.id, draft),
    onSuccess: onSaved,
  });
  const faults = faultsOfRefusal(error);
  const busy = isPending && "Waiting for Parapet's answer.";

  return (
    <Dialog
      title={webhook ? "Edit webhook" : "Add webhook"}
      size="medium"
      onClose={() => isPending || onClose()}
    >
      <form
        className="flex min-h-0 flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          if (!isPending) mutate();
        }}
      >
        <div className="-m-1 space-y-3 overflow-y-auto p-1">
          <TextField
            autoFocus
            label="Name"
            value={draft.name}
            fault={faults.name}
            onChange={(name) => change({ name })}
          />
          {!webhook && (
            <SelectField
              label="Format"
              choices={formatChoices}
              value={draft.format}
              onChange={(format) => change({ format: webhookFormat.parse(format) })}
            />
          )}
          <div className="space-y-1">
            <TextField
              label="Address"
              spellCheck={false}
              placeholder={webhook ? `Unchanged, at ${webhook.host}` : "https://"}
              value={draft.url}
              fault={faults.url}
              onChange={(url) => change({ url })}
            />
            <p className="text-small text-muted">
              {addressHints[draft.format]} Only the host of the address is shown again.
            </p>
          </div>
          {webhook?.format === "json" && (
            <TickField checked={draft.newSecret} onChange={(newSecret) => change({ newSecret })}>
              Replace the signing secret
            </TickField>
          )}
          <TickGroup
            legend="Events"
            choices={eventChoices}
            ticked={draft.events}
            fault={faults.events}
            onChange={(events) => change({ events })}
          />
          <div className="border-t pt-2.5">
            <TickField
              checked={draft.accounts === "all"}
              onChange={(isAll) => change({ accounts: isAll ? "all" : [] })}
            >
              All accounts, also those that are added later
            </TickField>
          </div>
          {draft.accounts !== "all" && (
            <TickGroup
              legend="Accounts"
              choices={accountChoices}
              ticked={draft.accounts}
              fault={faults.accounts}
              onChange={(accounts) => change({ accounts })}
            />
          )}
        </div>
        {error && Object.keys(faults).length === 0 && (
          <Notice tone="danger">{error.message}</Notice>
        )}
        <div className="flex justify-end gap-2 border-t pt-3">
          <Button unavailable={busy} onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" variant="primary" unavailable={busy}>
            Save webhook
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
