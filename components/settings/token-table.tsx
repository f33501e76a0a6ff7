import { useState, type ReactNode } from "react";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import type { resumeTeamToken, revokeTeamToken } from "@/lib/api/people/people";
import type { ApiToken, resumeOwnToken, revokeToken } from "@/lib/api/people/profile";
import { call } from "@/lib/client/call";
import { useAccountNames } from "@/lib/client/me";

type Token = ApiToken & { owner?: string };
type Action = "Resume" | "Revoke";

const effects: Record<Action, string> = {
  Resume:
    "Whoever holds this token can use it again. If it was revoked after the backup was made, revoke it instead.",
  Revoke: "Whatever uses this token is refused from its next request.",
};

const nameOf = ({ name, owner }: Token): string => (owner ? `${name} (${owner})` : name);

interface Props {
  tokens: Token[];
  routes: {
    Resume: typeof resumeOwnToken | typeof resumeTeamToken;
    Revoke: typeof revokeToken | typeof revokeTeamToken;
  };
  onChanged: () => Promise<unknown>;
}

export function TokenTable({ tokens, routes, onChanged }: Props): ReactNode {
  const [choice, setChoice] = useState<{ action: Action; token: Token }>();
  const accountName = useAccountNames();

  async function submit(action: Action, { id }: Token): Promise<boolean> {
    await call(routes[action], { params: { id } });
    await onChanged();
    return true;
  }

  const button = (action: Action, token: Token): ReactNode => (
    <Button aria-label={`${action} ${nameOf(token)}`} onClick={() => setChoice({ action, token })}>
      {action}
    </Button>
  );
  const columns: CardColumn<Token>[] = [
    {
      label: "Name",
      cell: ({ name, owner, suspended, readOnly, accounts }) => (
        <>
          <p className="flex flex-wrap items-center gap-x-2">
            <span className="min-w-0 truncate">
              <CellText>{name}</CellText>
            </span>
            {readOnly && <Badge tone="neutral">Read-only</Badge>}
            {suspended && <Badge tone="warning">Suspended</Badge>}
          </p>
          {accounts !== "all" && (
            <p className="truncate text-small">
              <CellText quiet>{`Only ${accounts.map(accountName).join(", ")}`}</CellText>
            </p>
          )}
          {owner && (
            <p className="truncate text-small">
              <CellText quiet>{owner}</CellText>
            </p>
          )}
        </>
      ),
    },
    {
      label: "Created",
      className: "w-36 max-sm:hidden",
      cell: ({ created }) => <Time value={created} as="date" />,
    },
    {
      label: "Expires",
      className: "w-28 sm:w-36",
      cell: ({ expires }) => (expires ? <Time value={expires} as="date" /> : "Never"),
    },
    {
      label: "Actions",
      className: tokens.some(({ suspended }) => suspended)
        ? "w-24 text-right sm:w-44"
        : "w-20 text-right",
      cell: (token) => (
        <div className="flex flex-wrap justify-end gap-1.5">
          {token.suspended && button("Resume", token)}
          {button("Revoke", token)}
        </div>
      ),
    },
  ];

  return (
    <>
      <CardTable label="API tokens" columns={columns} rows={tokens} keyOf={({ id }) => id} />
      {choice && (
        <ConfirmDialog
          isDangerous={choice.action === "Revoke"}
          title={`${choice.action} ${nameOf(choice.token)}`}
          submitLabel={`${choice.action} token`}
          onConfirm={() => submit(choice.action, choice.token)}
          onClose={() => setChoice(undefined)}
        >
          <p>{effects[choice.action]}</p>
        </ConfirmDialog>
      )}
    </>
  );
}
