import { useState, type ReactNode } from "react";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import type { AccountScope } from "@/lib/model/people/people";
import { useAccountChoices } from "./use-account-choices";

interface Props {
  value: AccountScope;
  fieldError: string | undefined;
  onChange: (scope: AccountScope) => void;
  /** Says what having no limit means. */
  children: ReactNode;
}

export function AccountLimitField({ value, fieldError, onChange, children }: Props): ReactNode {
  const [original] = useState(value);
  const choices = useAccountChoices(original, value);
  const chosen = value === "all" ? [] : value;
  const toggle = (id: string, isOn: boolean): void =>
    onChange(isOn ? [...chosen, id] : chosen.filter((other) => other !== id));
  return (
    <>
      <TickField
        checked={value !== "all"}
        onChange={(isLimited) => onChange(isLimited ? [] : "all")}
      >
        Limit to some accounts
      </TickField>
      {value === "all" ? (
        <p className="text-muted">{children}</p>
      ) : (
        <fieldset
          aria-label="Accounts"
          tabIndex={-1}
          aria-invalid={fieldError !== undefined}
          className="max-h-48 overflow-y-auto rounded-md border px-3 py-1.5"
        >
          {choices.map(({ value: id, label }) => (
            <TickField key={id} checked={chosen.includes(id)} onChange={(isOn) => toggle(id, isOn)}>
              <Untrusted>{label}</Untrusted>
            </TickField>
          ))}
        </fieldset>
      )}
      {fieldError && (
        <p role="alert" className="text-danger">
          {fieldError}
        </p>
      )}
    </>
  );
}
