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
import type { PersonAction } from "./person-actions";
import { personColumns } from "./person-columns";
import { PendingChanges } from "./pending-changes";
import { SuspendedTokens } from "./suspended-tokens";
import { keptFresh } from "./use-team-refresh";

interface Choice {
  person: Member;
  action: PersonAction | undefined;
}

function PersonDialog({ person, action, onClose }: Choice & { onClose: () => void }): ReactNode {
  if (!action) return <AccessDialog person={person} onClose={onClose} />;
  return (
    <ChangeDialog
      title={`${action.label}: ${person.email}`}
      {...noFields}
      submitLabel={action.label}
      emailOf={() => person.email}
      isDangerous={action.isDisruptive}
      isGuarded={() => isAdmin(person) && action.route !== revokeLink}
      send={() => call(action.route, { params: { id: person.id } })}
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
  const columns = personColumns(showsAccounts, (person, action) => setChoice({ person, action }));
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
      {choice && <PersonDialog {...choice} onClose={() => setChoice(undefined)} />}
    </SettingsPage>
  );
}
