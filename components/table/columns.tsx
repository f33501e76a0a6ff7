import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import type { AccountScope } from "@/lib/model/people/people";
import { counted } from "@/lib/model/text/words";
import type { GridColumn } from "./grid-definition";

function AccountCell({ accounts }: { accounts: string[] }): ReactNode {
  const [only, ...others] = accounts;
  return (
    <span className="text-muted">
      {only !== undefined && others.length === 0 ? (
        <AccountName id={only} />
      ) : (
        counted(accounts.length, "account")
      )}
    </span>
  );
}

export const accountColumn: GridColumn<{ account: string }, never> = {
  label: "Account",
  width: 120,
  cell: ({ account }) => <AccountCell accounts={[account]} />,
};

export const accountsColumn: GridColumn<{ accounts: AccountScope }, never> = {
  label: "Accounts",
  width: 120,
  cell: ({ accounts }) =>
    accounts === "all" ? <CellText quiet>All</CellText> : <AccountCell accounts={accounts} />,
};

/** How long ago a field's time was. The list has a sort of the field's name. */
export function ageColumn<Field extends string>(
  field: Field,
): GridColumn<Record<Field, string | null>, Field> {
  return {
    label: "Age",
    width: 58,
    sort: `-${field}`,
    reversed: true,
    cell: (item) => <Time quiet value={item[field]} as="age" />,
  };
}
