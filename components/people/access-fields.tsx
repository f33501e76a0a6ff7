import { useState, type ReactNode } from "react";
import { useAccountChoices } from "@/components/settings/use-account-choices";
import { SelectField } from "@/components/ui/labelled-field";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { role as roleName, roleDescriptions, roles } from "@/lib/model/people/people";
import type { Access } from "@/lib/model/people/people-changes";

const roleChoices = roles.map((value) => ({ value, label: roleDescriptions[value].label }));

interface Props {
  value: Access;
  fieldError: string | undefined;
  onChange: (access: Access) => void;
}

export function AccessFields({ value: { role, scope }, fieldError, onChange }: Props): ReactNode {
  const [original] = useState(scope);
  const choices = useAccountChoices(original, scope);
  const chosen = scope === "all" ? [] : scope;
  const toggle = (id: string, isOn: boolean): void =>
    onChange({ role, scope: isOn ? [...chosen, id] : chosen.filter((other) => other !== id) });
  return (
    <>
      <div className="space-y-1">
        <SelectField
          label="Role"
          choices={roleChoices}
          value={role}
          onChange={(name) => onChange({ role: roleName.parse(name), scope })}
        />
        <p className="text-muted">{roleDescriptions[role].summary}.</p>
      </div>
      <TickField
        checked={scope !== "all"}
        onChange={(isLimited) => onChange({ role, scope: isLimited ? [] : "all" })}
      >
        Limit to some accounts
      </TickField>
      {scope === "all" ? (
        <p className="text-muted">They reach every account, also those that are added later.</p>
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
      {scope !== "all" && role === "admin" && (
        <p className="text-muted">A limited admin cannot manage people, security or connections.</p>
      )}
    </>
  );
}
