import type { ReactNode } from "react";
import { TextField } from "@/components/ui/labelled-field";
import { changeAccess, invitePerson, type Member } from "@/lib/api/people/people";
import { call } from "@/lib/client/call";
import { useMe } from "@/lib/client/me";
import type { Access } from "@/lib/model/people/people-changes";
import { isAdmin } from "@/lib/model/people/people-rules";
import { AccessFields } from "./access-fields";
import { ChangeDialog } from "./change-dialog";

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const defaultValues: Access & { email: string } = { email: "", role: "analyst", scope: "all" };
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
          <AccessFields value={form.values} fieldError={form.error("scope")} onChange={form.setValues} />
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
          <AccessFields value={form.values} fieldError={form.error("scope")} onChange={form.setValues} />
          {twoPersonRule && isAdmin(form.values) && !isAdmin(person) && (
            <p>
              A new admin gets new credentials: their password, sign-ins and tokens end, since another
              admin could have set them.
            </p>
          )}
        </>
      )}
    </ChangeDialog>
  );
}
