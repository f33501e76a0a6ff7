import type { ReactNode } from "react";
import { toast } from "sonner";
import { z } from "zod";
import { AccountFact } from "@/components/ui/account-fact";
import { Fact, Facts } from "@/components/ui/facts";
import { FormDialog } from "@/components/ui/form-dialog";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { TextAreaField } from "@/components/ui/text-area-field";
import { Untrusted } from "@/components/ui/untrusted";
import { useForm } from "@/components/ui/use-form";
import { addAcceptedRisk } from "@/lib/api/risk/fixes";
import { useAccountNames } from "@/lib/client/me";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { acceptedKindLabels, type AcceptedRisk } from "@/lib/model/patches/accepted-risk";
import { invalid } from "@/lib/model/problem";
import { reveal } from "@/lib/model/text/hidden-characters";
import { toIso } from "@/lib/model/time/time";

type Subject = Pick<AcceptedRisk, "kind" | "value" | "name">;

export interface Acceptable {
  /** The first is offered first. */
  subjects: readonly [Subject, ...Subject[]];
  accounts: readonly string[];
}

/** The last second of a day, in UTC or else in the browser's zone. */
function endOf(day: string, zone: string | undefined): string | undefined {
  const end = Date.parse(`${day}T23:59:59${zone === "UTC" ? "Z" : ""}`);
  return Number.isNaN(end) ? undefined : toIso(end);
}

const keyOf = ({ kind, value }: Subject): string => `${kind} ${value}`;

export function AcceptRiskDialog({
  subjects,
  accounts,
  onClose,
}: Acceptable & { onClose: () => void }): ReactNode {
  const [first] = subjects;
  const [only = ""] = accounts.length === 1 ? accounts : [];
  const nameOf = useAccountNames();
  const zone = useTimeZone();
  const { send } = useApiMutation(addAcceptedRisk, { subject: keyOf(first), purpose: "accept" });
  const form = useForm({
    schema: addAcceptedRisk.body.extend({ until: z.string("is required") }),
    defaultValues: { account: only, subject: keyOf(first), reason: "", until: "" },
    toInput({ subject, reason, until }) {
      const { kind, value } = subjects.find((one) => keyOf(one) === subject) ?? first;
      return { kind, value, reason, until: endOf(until, zone) };
    },
    async onSubmit(body): Promise<void> {
      const { account } = form.values;
      if (account === "") throw invalid("account", "is required");
      const risk = await send({ params: { account }, body });
      if (!risk) return;
      toast(`Accepted ${reveal(risk.name)}`, {
        description: "It is under Risk, in Accepted risks.",
      });
      onClose();
    },
  });
  const valueError = form.error("value", "It");

  return (
    <FormDialog
      form={form}
      title="Accept this risk?"
      description="It still counts as missing. Fix first leaves it out for this account, until the end that you set."
      submitLabel="Accept the risk"
      onClose={onClose}
    >
      {(subjects.length === 1 || only) && (
        <Facts>
          {subjects.length === 1 && (
            <Fact label={acceptedKindLabels[first.kind]}>
              <Untrusted>{first.name}</Untrusted>
            </Fact>
          )}
          {only && (
            <AccountFact>
              <Untrusted>{nameOf(only)}</Untrusted>
            </AccountFact>
          )}
        </Facts>
      )}
      {(subjects.length > 1 || valueError) && (
        <SelectField
          {...form.field("subject")}
          label="What to accept"
          fieldError={valueError}
          choices={subjects.map((one) => ({
            value: keyOf(one),
            label: reveal(one.kind === "patch" ? `The patch: ${one.name}` : `Only ${one.name}`),
          }))}
        />
      )}
      {!only && (
        <SelectField
          {...form.field("account", "The account")}
          label="Account"
          choices={accounts.map((id) => ({ value: id, label: reveal(nameOf(id)) }))}
        />
      )}
      <TextAreaField
        {...form.field("reason", "The reason")}
        label="Reason"
        placeholder="Why it can wait, and what limits the harm"
      />
      <p className="-mt-2 text-small text-muted">The customer reads this in their report.</p>
      <TextField
        {...form.field("until", "The end")}
        type="date"
        label="Until"
        max="9999-12-30"
        hint="It comes back by itself after this day."
      />
    </FormDialog>
  );
}
