import type { ReactNode } from "react";
import { AccountLimitField } from "@/components/settings/account-limit-field";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { TickField } from "@/components/ui/tick-field";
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
      <AccountLimitField
        value={scope}
        fieldError={fieldError}
        onChange={(limit) => onChange({ role, scope: limit })}
      >
        They reach every account, also those that are added later.
      </AccountLimitField>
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
