"use client";

import { Ellipsis, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { TokenTable } from "@/components/settings/token-table";
import { AccountName } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { CellText } from "@/components/ui/cell-text";
import { Menu, MenuItem } from "@/components/ui/menu";
import { ReadFailure } from "@/components/ui/read-failure";
import { Time } from "@/components/ui/time";
import {
  listMembers,
  listTeamTokens,
  resumeTeamToken,
  revokeLink,
  revokeTeamToken,
  type Member,
} from "@/lib/api/people/people";
import { call } from "@/lib/client/call";
import { useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { roleDescriptions } from "@/lib/model/people/people";
import { isAdmin } from "@/lib/model/people/people-rules";
import { counted } from "@/lib/model/text/words";
import { AccessDialog, InviteDialog } from "./access-dialogs";
import { ChangeDialog, noFields } from "./change-dialog";
import { PendingChanges } from "./pending-changes";
import { personActions, type PersonAction } from "./person-actions";
import { keptFresh } from "./use-people-refresh";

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

function SuspendedTokens(): ReactNode {
  const { data, error, refetch } = useApiQuery(listTeamTokens, {});
  const tokens = data?.items.filter(({ suspended }) => suspended) ?? [];
  if (!error && tokens.length === 0) return null;
  return (
    <SettingsSection
      title="Suspended API tokens"
      description="A restore brought these back. Each is refused until its owner or an admin resumes it."
    >
      {error && <ReadFailure what="the API tokens" reason={error.message} onRetry={refetch} />}
      {tokens.length > 0 && (
        <TokenTable
          tokens={tokens}
          routes={{ Resume: resumeTeamToken, Revoke: revokeTeamToken }}
          onChanged={refetch}
        />
      )}
    </SettingsSection>
  );
}

function status({ disabled, joined, linkExpires }: Member): ReactNode {
  if (disabled) return <Badge tone="neutral">Disabled</Badge>;
  if (linkExpires === null)
    return joined ? "Active" : <Badge tone="warning">Invitation ended</Badge>;
  return <Badge tone="accent">{joined ? "Reset link open" : "Invited"}</Badge>;
}

function accountsCell({ scope }: Member): ReactNode {
  if (scope === "all") return "All accounts";
  const [only] = scope;
  return only && scope.length === 1 ? <AccountName id={only} /> : counted(scope.length, "account");
}

/** Without an action, opens the dialog that changes the person's access. */
type Choose = (person: Member, action?: PersonAction) => void;

function personColumns(showsAccounts: boolean, choose: Choose): CardColumn<Member>[] {
  const roleOf = ({ role }: Member): string => roleDescriptions[role].label;
  return [
    {
      label: "Person",
      cell: (person) => (
        <>
          <p className="truncate font-medium">
            <CellText>{person.email}</CellText>
          </p>
          <p className="truncate text-small text-muted lg:hidden">
            {roleOf(person)}
            {person.scope !== "all" && <>, {accountsCell(person)}</>}
          </p>
        </>
      ),
    },
    { label: "Role", className: "w-28 max-lg:hidden", cell: roleOf },
    ...(showsAccounts
      ? [{ label: "Accounts", className: "w-44 truncate max-lg:hidden", cell: accountsCell }]
      : []),
    { label: "Status", className: "w-30", cell: status },
    {
      label: "Last sign-in",
      className: "w-28 max-sm:hidden",
      cell: ({ lastSignIn }) => <Time value={lastSignIn} as="ago" />,
    },
    {
      label: "Actions",
      className: "w-14 text-right",
      cell: (person) => (
        <Menu
          align="end"
          trigger={
            <IconButton label={`Actions for ${person.email}`}>
              <Ellipsis />
            </IconButton>
          }
        >
          <MenuItem onSelect={() => choose(person)}>Change access</MenuItem>
          {personActions
            .filter(({ appliesTo }) => appliesTo(person))
            .map((action) => (
              <MenuItem key={action.label} onSelect={() => choose(person, action)}>
                {action.label}
              </MenuItem>
            ))}
        </Menu>
      ),
    },
  ];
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
