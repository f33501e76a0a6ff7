import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { SelectField } from "@/components/ui/labelled-field";
import { TickField } from "@/components/ui/tick-field";
import { useMe } from "@/lib/client/me";
import { role as roleName, roleDescriptions, roles } from "@/lib/model/people";
import type { Access } from "@/lib/model/people-changes";

const roleChoices = roles.map((value) => ({ value, label: roleDescriptions[value].label }));

interface Props {
  value: Access;
  fault: string | undefined;
  onChange: (access: Access) => void;
}

export function AccessFields({ value: { role, scope }, fault, onChange }: Props): ReactNode {
  const connected = useMe().accounts.map(({ id }) => id);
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
      {(connected.length > 1 || scope !== "all") && (
        <TickField
          checked={scope !== "all"}
          onChange={(isLimited) => onChange({ role, scope: isLimited ? [] : "all" })}
        >
          Limit to some accounts
        </TickField>
      )}
      {scope !== "all" && (
        <fieldset
          aria-label="Accounts"
          className="max-h-48 overflow-y-auto rounded-md border px-3 py-1.5"
        >
          {[...new Set([...connected, ...chosen])].map((id) => (
            <TickField key={id} checked={chosen.includes(id)} onChange={(isOn) => toggle(id, isOn)}>
              <AccountName id={id} />
            </TickField>
          ))}
        </fieldset>
      )}
      {fault && (
        <p role="alert" className="text-danger">
          {fault}
        </p>
      )}
      {scope !== "all" && role === "admin" && (
        <p className="text-muted">A limited admin cannot manage people, security or connections.</p>
      )}
    </>
  );
}
