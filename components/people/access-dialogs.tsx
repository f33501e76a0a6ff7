import { useState, type ReactNode } from "react";
import { useAccountChoices } from "@/components/settings/use-account-choices";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { changeAccess, invitePerson, type Member } from "@/lib/api/people/people";
import { call } from "@/lib/client/call";
import { useMe } from "@/lib/client/me";
import { role as roleName, roleDescriptions, roles } from "@/lib/model/people/people";
import type { Access } from "@/lib/model/people/people-changes";
import { isAdmin } from "@/lib/model/people/people-rules";
import { ChangeDialog } from "./change-dialog";

const roleChoices = roles.map((value) => ({ value, label: roleDescriptions[value].label }));

interface AccessFieldsProps {
  value: Access;
  fieldError: string | undefined;
  onChange: (access: Access) => void;
}

function AccessFields({
  value: { role, scope },
  fieldError,
  onChange,
}: AccessFieldsProps): ReactNode {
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

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { canMail } = useMe();
  const defaultValues: Access & { email: string; sendMail: boolean } = {
    email: "",
    role: "analyst",
    scope: "all",
    sendMail: false,
  };
  return (
    <ChangeDialog
      title="Invite a person"
      submitLabel="Create invitation"
      schema={invitePerson.body}
      defaultValues={defaultValues}
      emailOf={({ email }) => email}
      isGuarded={isAdmin}
      send={(body) => call(invitePerson, { body })}
      onClose={onClose}
    >
      {(form) => (
        <>
          <TextField
            autoFocus
            label="Email"
            inputMode="email"
            autoCapitalize="none"
            {...form.field("email")}
          />
          <AccessFields
            value={form.values}
            fieldError={form.error("scope")}
            onChange={form.setValues}
          />
          {canMail && (
            <TickField
              checked={form.values.sendMail}
              onChange={(sendMail) => form.setValues({ sendMail })}
            >
              Send them the invitation by e-mail
            </TickField>
          )}
        </>
      )}
    </ChangeDialog>
  );
}

export function AccessDialog({
  person,
  onClose,
}: {
  person: Member;
  onClose: () => void;
}): ReactNode {
  const { id, email, role, scope } = person;
  const { twoPersonRule } = useMe();
  return (
    <ChangeDialog
      title={`Change the access of ${email}`}
      submitLabel="Change access"
      schema={changeAccess.body}
      defaultValues={{ role, scope }}
      emailOf={() => email}
      isGuarded={(access) => isAdmin(person) || isAdmin(access)}
      send={(body) => call(changeAccess, { params: { id }, body })}
      onClose={onClose}
    >
      {(form) => (
        <>
          <AccessFields
            value={form.values}
            fieldError={form.error("scope")}
            onChange={form.setValues}
          />
          {twoPersonRule && isAdmin(form.values) && !isAdmin(person) && (
            <p>
              A new admin gets new credentials: their password, sign-ins and tokens end, since
              another admin could have set them.
            </p>
          )}
        </>
      )}
    </ChangeDialog>
  );
}
