import type { ReactNode } from "react";
import { useAccountChoices } from "@/components/settings/use-account-choices";
import { FormDialog } from "@/components/ui/form-dialog";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { useForm } from "@/components/ui/use-form";
import { addWebhook, editWebhook } from "@/lib/api/notifications/webhooks";
import { call } from "@/lib/client/call";
import { useMe } from "@/lib/client/me";
import { NO_MAIL_SERVER } from "@/lib/model/notifications/mail";
import { noticeEvent, noticeKinds } from "@/lib/model/notifications/notice";
import {
  formatLabels,
  webhookFormat,
  type Webhook,
  type WebhookChange,
  type PostFormat,
  type WebhookInput,
} from "@/lib/model/notifications/webhook";

interface Draft extends Pick<Webhook, "name" | "format" | "events" | "accounts"> {
  url: string;
  /** As typed. */
  to: string;
  newSecret: boolean;
}

const addressHints: Record<PostFormat, string> = {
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
    to = [],
  } = webhook ?? {};
  return { name, format, events, accounts, url: "", to: to.join(", "), newSecret: false };
}

function recipientsIn(typed: string): string[] {
  return typed.split(/[\s,;]+/).filter(Boolean);
}

/** An address that is left empty stays as it is stored. */
function changeOf({ name, events, accounts, format, newSecret, url, to }: Draft): WebhookChange {
  if (format === "email") return { name, events, accounts, to: recipientsIn(to) };
  return { name, events, accounts, newSecret, url: url || undefined };
}

function inputOf({ name, events, accounts, format, url, to }: Draft): WebhookInput {
  if (format === "email") return { name, events, accounts, format, to: recipientsIn(to) };
  return { name, events, accounts, format, url };
}

interface TickGroupProps<Value> {
  legend: string;
  choices: { value: Value; label: string }[];
  value: Value[];
  fieldError: string | undefined;
  onChange: (ticked: Value[]) => void;
}

function TickGroup<Value extends string>({
  legend,
  choices,
  value: ticked,
  fieldError,
  onChange,
}: TickGroupProps<Value>): ReactNode {
  return (
    <fieldset tabIndex={-1} aria-invalid={fieldError !== undefined} className="outline-none">
      <legend className="mb-1 font-medium">{legend}</legend>
      <div className="-m-1 max-h-44 overflow-y-auto p-1">
        {choices.map(({ value, label }) => (
          <TickField
            key={value}
            checked={ticked.includes(value)}
            onChange={(isOn) =>
              onChange(isOn ? [...ticked, value] : ticked.filter((one) => one !== value))
            }
          >
            <Untrusted>{label}</Untrusted>
          </TickField>
        ))}
      </div>
      {fieldError && (
        <p role="alert" className="text-danger">
          {fieldError}
        </p>
      )}
    </fieldset>
  );
}

interface Props {
  /** Undefined for a new one. */
  webhook: Webhook | undefined;
  onSaved: (webhook: Webhook) => Promise<void>;
  onClose: () => void;
}

export function WebhookDialog({ webhook, onSaved, onClose }: Props): ReactNode {
  const form = useForm<Draft, WebhookChange>({
    schema: webhook ? editWebhook.body : addWebhook.body,
    defaultValues: draftOf(webhook),
    toInput: webhook ? changeOf : inputOf,
    onSubmit: async (body) => {
      const saved = webhook
        ? call(editWebhook, { params: { id: webhook.id }, body })
        : call(addWebhook, { body: inputOf(draft) });
      await onSaved(await saved);
    },
  });
  const { values: draft, setValues: change } = form;
  const accountChoices = useAccountChoices(webhook?.accounts ?? [], draft.accounts);
  const { canMail } = useMe();

  return (
    <FormDialog
      form={form}
      size="medium"
      title={webhook ? "Edit destination" : "Add destination"}
      submitLabel="Save destination"
      onClose={onClose}
    >
      <TextField autoFocus label="Name" {...form.field("name", "The name")} />
      {!webhook && (
        <SelectField
          label="Format"
          choices={formatChoices}
          value={draft.format}
          onChange={(format) => change({ format: webhookFormat.parse(format) })}
        />
      )}
      {draft.format === "email" && !canMail && <Notice tone="warning">{NO_MAIL_SERVER}</Notice>}
      {draft.format === "email" ? (
        <TextField
          label="Recipients"
          hint="Separate addresses with commas. A ticket system's address works too."
          inputMode="email"
          autoCapitalize="none"
          spellCheck={false}
          {...form.field("to", "The list")}
        />
      ) : (
        <div className="space-y-1">
          <TextField
            label="Address"
            spellCheck={false}
            placeholder={webhook ? `Unchanged, at ${webhook.host}` : "https://"}
            {...form.field("url", "The address")}
          />
          <p className="text-small text-muted">
            {addressHints[draft.format]} Only the host of the address is shown again.
          </p>
        </div>
      )}
      {webhook?.format === "json" && (
        <TickField checked={draft.newSecret} onChange={(newSecret) => change({ newSecret })}>
          Replace the signing secret
        </TickField>
      )}
      <TickGroup
        legend="Events"
        choices={eventChoices}
        {...form.field("events", "A destination")}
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
          {...form.field("accounts", "A destination")}
          value={draft.accounts}
        />
      )}
    </FormDialog>
  );
}
