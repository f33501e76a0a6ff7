import { useId, useState, type ReactNode } from "react";
import { AccountLimitField } from "@/components/settings/account-limit-field";
import { SearchBox } from "@/components/table/search-box";
import { TextField } from "@/components/ui/labelled-field";
import { TextAreaField } from "@/components/ui/text-area-field";
import { Untrusted } from "@/components/ui/untrusted";
import { listIncidents } from "@/lib/api/incidents";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { soleAccount } from "@/lib/model/people/people";
import { counted } from "@/lib/model/text/words";
import { DAY } from "@/lib/model/time/time";
import { ActionFields, type FieldsProps } from "./action-fields";
import { dayOf, endOn } from "./rule-draft";

interface Props extends FieldsProps {
  /** Why the preview refused the search. */
  searchError: string | null;
}

function SearchField({ form, searchError }: Props): ReactNode {
  const id = useId();
  const {
    value: q,
    fieldError,
    onChange,
  } = form.field("q", form.values.q ? "Search:" : "The search");
  const error = searchError ?? fieldError;
  const account = soleAccount(form.values.accounts) ?? undefined;
  return (
    <div className="space-y-1">
      <label htmlFor={id} className="block font-medium">
        When an incident matches
      </label>
      <SearchBox
        id={id}
        route={listIncidents}
        view={{ q, account }}
        errorId={error && `${id}-error`}
        onSearch={(search) => onChange(search)}
      />
      {error ? (
        <p id={`${id}-error`} role="alert" className="wrap-anywhere text-danger">
          <Untrusted>{error}</Untrusted>
        </p>
      ) : (
        <p className="text-small text-muted">The same search as in the queue.</p>
      )}
    </div>
  );
}

function EndField({ form }: FieldsProps): ReactNode {
  const zone = useTimeZone();
  const today = useClock((now) => dayOf(now, zone));
  const { value, fieldError } = form.field("expiresAt", "The end");
  // A year that is half typed is a date too, and must not be rewritten under the caret.
  const [typed, setTyped] = useState<{ day: string; end: string | null }>();
  const stored = value === null ? "" : dayOf(Date.parse(value), zone);
  const day = typed?.end === value ? typed.day : stored;
  const days = (Date.parse(day) - Date.parse(today)) / DAY;

  function hint(): string {
    if (value !== null)
      return days > 0 ? `In ${counted(days, "day")}.` : "Choose a later day to keep it running.";
    return form.values.kind === "close"
      ? "A rule that closes always has an end."
      : "Without a date, it has no end.";
  }

  return (
    <TextField
      type="date"
      label="Until"
      min={today}
      max="9999-12-31"
      hint={hint()}
      value={day}
      fieldError={fieldError}
      onChange={(chosen) => {
        const end = endOn(chosen, Date.now(), zone);
        setTyped({ day: chosen, end });
        form.setValues({ expiresAt: end, isEndChosen: end !== null });
      }}
    />
  );
}

export function RuleFields({ form, searchError }: Props): ReactNode {
  return (
    <>
      <TextField label="Name" {...form.field("name", "The name")} />
      <SearchField form={form} searchError={searchError} />
      <fieldset className="min-w-0 space-y-1">
        <legend className="font-medium">In</legend>
        <AccountLimitField {...form.field("accounts", "The rule")}>
          Every account that you reach.
        </AccountLimitField>
      </fieldset>
      <ActionFields form={form} />
      <TextAreaField label="Why" {...form.field("reason", "The reason")} />
      <EndField form={form} />
    </>
  );
}
