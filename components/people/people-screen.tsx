"use client";

import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { Button } from "@/components/ui/button";
import { CardTable } from "@/components/ui/card-table";
import { ReadFailure } from "@/components/ui/read-failure";
import { listMembers, revokeLink, type Member } from "@/lib/api/people/people";
import { call } from "@/lib/client/call";
import { useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { isAdmin } from "@/lib/model/people/people-rules";
import { AccessDialog, InviteDialog } from "./access-dialogs";
import { ChangeDialog, noFields } from "./change-dialog";
import type { MemberAction } from "./member-actions";
import { memberColumns } from "./member-columns";
import { PendingChanges } from "./pending-changes";
import { SuspendedTokens } from "./suspended-tokens";
import { keptFresh } from "./use-team-refresh";

interface Choice {
  member: Member;
  action: MemberAction | undefined;
}

function MemberDialog({ member, action, onClose }: Choice & { onClose: () => void }): ReactNode {
  if (!action) return <AccessDialog member={member} onClose={onClose} />;
  return (
    <ChangeDialog
      title={`${action.label}: ${member.email}`}
      {...noFields}
      submitLabel={action.label}
      emailOf={() => member.email}
      isDangerous={action.isDisruptive}
      isGuarded={() => isAdmin(member) && action.route !== revokeLink}
      send={() => call(action.route, { params: { id: member.id } })}
      onClose={onClose}
    >
      {() => <p>{action.effect}</p>}
    </ChangeDialog>
  );
}

export function PeopleScreen(): ReactNode {
  const { data, error, refetch } = useApiQuery(listMembers, {}, keptFresh);
  const [isInviting, setInviting] = useState(false);
  const [choice, setChoice] = useState<Choice>();
  const showsAccounts =
    useMe().accounts.length > 1 || data?.items.some(({ scope }) => scope !== "all") === true;
  const columns = memberColumns(showsAccounts, (member, action) => setChoice({ member, action }));
  return (
    <SettingsPage title="People">
      <PendingChanges />
      <SettingsSection
        title="People"
        description="Only those listed here can sign in, by password or by single sign-on."
        actions={
          <Button variant="primary" onClick={() => setInviting(true)}>
            <Plus /> Invite
          </Button>
        }
      >
        {error && <ReadFailure what="the people" reason={error.message} onRetry={refetch} />}
        {data && (
          <CardTable label="People" columns={columns} rows={data.items} keyOf={({ id }) => id} />
        )}
      </SettingsSection>
      <SuspendedTokens />
      {isInviting && <InviteDialog onClose={() => setInviting(false)} />}
      {choice && <MemberDialog {...choice} onClose={() => setChoice(undefined)} />}
    </SettingsPage>
  );
}
