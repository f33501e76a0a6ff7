import { useState, type ReactNode } from "react";
import { TextField } from "@/components/ui/labelled-field";
import { changeAccess, invitePerson, type Member } from "@/lib/api/team";
import { call } from "@/lib/client/call";
import { useMe } from "@/lib/client/me";
import type { Access } from "@/lib/model/people-changes";
import { isAdmin } from "@/lib/model/people-rules";
import { AccessFields } from "./access-fields";
import { ChangeDialog } from "./change-dialog";

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [email, setEmail] = useState("");
  const [access, setAccess] = useState<Access>({ role: "analyst", scope: "all" });
  return (
    <ChangeDialog
      title="Invite a person"
      deed="Create invitation"
      fields={["email", "scope"]}
      email={email}
      isGuarded={isAdmin(access)}
      send={() => call(invitePerson, { body: { email, ...access } })}
      onClose={onClose}
    >
      {(faults) => (
        <>
          <TextField
            autoFocus
            label="Email"
            inputMode="email"
            autoCapitalize="none"
            value={email}
            fault={faults.email}
            onChange={setEmail}
          />
          <AccessFields value={access} fault={faults.scope} onChange={setAccess} />
        </>
      )}
    </ChangeDialog>
  );
}

export function AccessDialog({
  member,
  onClose,
}: {
  member: Member;
  onClose: () => void;
}): ReactNode {
  const { id, email, role, scope } = member;
  const [access, setAccess] = useState<Access>({ role, scope });
  const startsAfresh = useMe().twoPersonRule && isAdmin(access) && !isAdmin(member);
  return (
    <ChangeDialog
      title={`Change the access of ${email}`}
      deed="Change access"
      fields={["scope"]}
      email={email}
      isGuarded={isAdmin(member) || isAdmin(access)}
      send={() => call(changeAccess, { params: { id }, body: access })}
      onClose={onClose}
    >
      {(faults) => (
        <>
          <AccessFields value={access} fault={faults.scope} onChange={setAccess} />
          {startsAfresh && (
            <p>
              A new admin starts afresh: their password, sign-ins and tokens end, since another
              admin could have set them.
            </p>
          )}
        </>
      )}
    </ChangeDialog>
  );
}
