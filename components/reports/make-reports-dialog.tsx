import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { z } from "zod";
import { FormDialog } from "@/components/ui/form-dialog";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { TextLink } from "@/components/ui/text-link";
import { useForm } from "@/components/ui/use-form";
import { id } from "@/lib/api/inputs";
import { makeReport, makeReports, type PeriodInput } from "@/lib/api/reports/reports";
import { useCan, useMe } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { newKey } from "@/lib/client/use-request-operation";
import { lastWholeMonth, monthInWords } from "@/lib/model/reports/customer-report";
import { addDays } from "@/lib/model/reports/period";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted } from "@/lib/model/text/words";

const EVERY_ACCOUNT = "*";
const OTHER_DAYS = "days";
const MONTHS_OFFERED = 12;

const day = z.string().min(1, "is required").optional();

/** The last whole month first, and the one under way last. */
function monthChoices(): { value: string; label: string }[] {
  const last = lastWholeMonth(Date.now(), new Intl.DateTimeFormat().resolvedOptions().timeZone);
  // From the middle of a month, steps of 30 days meet each of the next 12 once.
  const monthAt = (steps: number): string => addDays(`${last}-15`, 30 * steps).slice(0, 7);
  const past = Array.from({ length: MONTHS_OFFERED }, (_, back) => monthAt(-back));
  return [
    ...past.map((value) => ({ value, label: monthInWords(value) })),
    { value: monthAt(1), label: `${monthInWords(monthAt(1))}, so far` },
  ];
}

export function MakeReportsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { accounts } = useMe();
  const maySchedule = useCan("schedules:manage");
  const [months] = useState(monthChoices);
  const [idempotencyKey] = useState(newKey);
  const one = useApiMutation(makeReport, { subject: "reports", purpose: "make" });
  const all = useApiMutation(makeReports, { subject: "reports", purpose: "make" });
  const only = accounts.length === 1 ? accounts[0]?.id : undefined;
  const initial = useAccount() ?? only ?? EVERY_ACCOUNT;

  async function make(account: string, body: PeriodInput): Promise<void> {
    if (account !== EVERY_ACCOUNT) {
      if (await one.send({ params: { account }, body, idempotencyKey })) onClose();
      return;
    }
    const result = await all.send({ body, idempotencyKey });
    if (!result) return;
    const { started, existing } = result;
    toast(started > 0 ? `Making ${counted(started, "report")}` : "No report was missing", {
      description: existing > 0 && `${counted(existing, "account")} had one for this period.`,
    });
    onClose();
  }

  const form = useForm({
    schema: makeReport.body.extend({ account: id, from: day, to: day }),
    defaultValues: { account: initial, month: months[0]?.value ?? OTHER_DAYS, from: "", to: "" },
    toInput: ({ account, month, ...days }) =>
      month === OTHER_DAYS ? { account, ...days } : { account, month },
    onSubmit: ({ account, ...period }) => make(account, period),
  });
  const isForAll = form.values.account === EVERY_ACCOUNT;
  return (
    <FormDialog
      form={form}
      title="Make reports"
      description="Nothing is mailed until somebody reads a report and sends it."
      submitLabel={isForAll ? `Make ${counted(accounts.length, "report")}` : "Make the report"}
      besideButtons={
        maySchedule && (
          <span className="mr-auto">
            <TextLink href="/tasks/schedules">Make them monthly, by a schedule</TextLink>
          </span>
        )
      }
      onClose={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          label="Period"
          choices={[...months, { value: OTHER_DAYS, label: "Other days…" }]}
          {...form.field("month", "The month")}
        />
        {only === undefined && (
          <SelectField
            label="For"
            choices={[
              { value: EVERY_ACCOUNT, label: `All ${counted(accounts.length, "account")}` },
              ...accounts.map((each) => ({ value: each.id, label: reveal(each.name) })),
            ]}
            {...form.field("account", "The account")}
          />
        )}
      </div>
      {form.values.month === OTHER_DAYS && (
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField label="First day" type="date" {...form.field("from", "The first day")} />
          <TextField label="Last day" type="date" {...form.field("to", "The last day")} />
        </div>
      )}
      <p className="text-muted">
        Days are counted in the account’s own time zone.
        {isForAll && " An account that has a report for this period keeps it."}
      </p>
    </FormDialog>
  );
}
