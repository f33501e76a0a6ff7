import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import type { CardColumn } from "@/components/ui/card-table";
import { CellText } from "@/components/ui/cell-text";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Time } from "@/components/ui/time";
import type { Member } from "@/lib/api/people/people";
import { roleDescriptions } from "@/lib/model/people/people";
import { counted } from "@/lib/model/text/words";
import { personActions, type PersonAction } from "./person-actions";

function status({ disabled, joined, linkExpires }: Member): ReactNode {
  if (disabled) return <Badge tone="neutral">Disabled</Badge>;
  if (linkExpires === null)
    return joined ? "Active" : <Badge tone="warning">Invitation ended</Badge>;
  return <Badge tone="accent">{joined ? "Reset link open" : "Invited"}</Badge>;
}

function reach({ scope }: Member): ReactNode {
  if (scope === "all") return "All accounts";
  const [only] = scope;
  return only && scope.length === 1 ? <AccountName id={only} /> : counted(scope.length, "account");
}

/** Without an action, opens the dialog that changes the person's access. */
type Choose = (person: Member, action?: PersonAction) => void;

export function personColumns(showsAccounts: boolean, choose: Choose): CardColumn<Member>[] {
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
            {person.scope !== "all" && <>, {reach(person)}</>}
          </p>
        </>
      ),
    },
    { label: "Role", className: "w-28 max-lg:hidden", cell: roleOf },
    ...(showsAccounts
      ? [{ label: "Accounts", className: "w-44 truncate max-lg:hidden", cell: reach }]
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
