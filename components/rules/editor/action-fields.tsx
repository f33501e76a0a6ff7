import { useState, type ReactNode } from "react";
import { dispositionChoices } from "@/components/incidents/disposition-keys";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { SelectField } from "@/components/ui/labelled-field";
import { ReadFailure } from "@/components/ui/read-failure";
import { TextLink } from "@/components/ui/text-link";
import type { FormModel } from "@/components/ui/use-form";
import { listAssignees } from "@/lib/api/incidents";
import { listRuleDestinations } from "@/lib/api/rules";
import { useCan, useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { formatLabels } from "@/lib/model/notifications/webhook";
import { canAccess } from "@/lib/model/people/people";
import { actionLabels, ruleAction, type ActionKind } from "@/lib/model/rules/rule";
import { reveal } from "@/lib/model/text/hidden-characters";
import { defaultEnd, type MaxSeverity, type RuleDraft } from "./rule-draft";

export interface FieldsProps {
  form: FormModel<RuleDraft>;
}

const severityChoices: { value: MaxSeverity; label: string }[] = [
  { value: "medium", label: "Medium" },
  { value: "high", label: "High" },
  { value: "critical", label: "Critical" },
];

function CloseFields({ form }: FieldsProps): ReactNode {
  const mayCloseWorse = useCan("rules:contain");
  return (
    <div className="grid grid-cols-2 gap-3">
      <SelectField label="As" choices={dispositionChoices} {...form.field("disposition")} />
      <SelectField
        label="Up to severity"
        choices={severityChoices.map((choice) =>
          mayCloseWorse || choice.value === "medium"
            ? choice
            : { ...choice, label: `${choice.label} (admins only)`, isDisabled: true },
        )}
        {...form.field("maxSeverity")}
      />
    </div>
  );
}

/** The ids of the accounts that the rule would run in. */
function useRuleAccounts({ accounts }: RuleDraft): string[] {
  return useMe()
    .accounts.map(({ id }) => id)
    .filter((id) => canAccess(accounts, id));
}

/** The form must show what it would save, even if that is no longer on offer. */
function withChosen(
  choices: { value: string; label: string }[],
  value: string,
  label: string,
): typeof choices {
  return value === "" || choices.some((choice) => choice.value === value)
    ? choices
    : [{ value, label }, ...choices];
}

function AssigneeField({ form }: FieldsProps): ReactNode {
  const { data, error, refetch } = useApiQuery(listAssignees, {});
  const needed = useRuleAccounts(form.values);
  const { value, onChange } = form.field("assignee");
  if (error) return <ReadFailure what="the people" reason={error.message} onRetry={refetch} />;
  if (!data) return <Loading>Finding the people…</Loading>;
  const choices = data.items
    .filter(({ accounts }) => needed.every((account) => accounts.includes(account)))
    .map(({ email }) => ({ value: email, label: reveal(email) }));
  return (
    <SelectField
      label="To"
      choices={withChosen(choices, value, `${reveal(value)} (cannot work in all these accounts)`)}
      value={value}
      fieldError={form.error("action.assignee", "Assignee:")}
      onChange={onChange}
    />
  );
}

function DestinationField({ form }: FieldsProps): ReactNode {
  // One may be added in another tab while this form waits.
  const { data, error, refetch } = useApiQuery(
    listRuleDestinations,
    {},
    { refetchOnWindowFocus: true },
  );
  const mayAdd = useCan("notifications:manage");
  const { value, onChange } = form.field("webhook");
  if (error)
    return <ReadFailure what="the destinations" reason={error.message} onRetry={refetch} />;
  if (!data) return <Loading>Finding the destinations…</Loading>;
  const choices = data.items.map(({ id, name, format }) => ({
    value: id,
    label: `${reveal(name)} (${formatLabels[format]})`,
  }));
  const fieldError = form.error("action.webhook", "Destination:");
  return (
    <div className="space-y-1">
      <SelectField
        label="Destination"
        choices={withChosen(choices, value, "One that is no longer available")}
        value={value}
        fieldError={fieldError && value === "" ? "Choose a destination." : fieldError}
        onChange={onChange}
      />
      {choices.length === 0 && (
        <p className="text-muted">
          There is no destination that your rules may notify.{" "}
          {mayAdd ? (
            <TextLink href="/settings/notifications" target="_blank">
              Add one for chat or e-mail
            </TextLink>
          ) : (
            "Ask an admin to add one for chat or e-mail"
          )}
          .
        </p>
      )}
    </div>
  );
}

export function ActionFields({ form }: FieldsProps): ReactNode {
  const mayContain = useCan("rules:contain");
  const { kind, isEndChosen } = form.values;
  const [now] = useState(Date.now);
  const choose = (chosen: ActionKind): void =>
    form.setValues({ kind: chosen, ...(!isEndChosen && { expiresAt: defaultEnd(chosen, now) }) });

  return (
    <>
      <fieldset className="space-y-1">
        <legend className="font-medium">Then</legend>
        <div className="flex flex-wrap gap-2">
          {ruleAction.options
            .map(({ shape }) => shape.kind.value)
            .map((choice) => (
              <Button
                key={choice}
                variant={choice === kind ? "active" : "plain"}
                aria-pressed={choice === kind}
                unavailable={
                  choice === "contain" &&
                  !mayContain &&
                  "Only an admin may own a rule that contains."
                }
                onClick={() => choose(choice)}
              >
                {actionLabels[choice]}
              </Button>
            ))}
        </div>
      </fieldset>
      {kind === "close" && <CloseFields form={form} />}
      {kind === "assign" && <AssigneeField form={form} />}
      {kind === "notify" && <DestinationField form={form} />}
    </>
  );
}
