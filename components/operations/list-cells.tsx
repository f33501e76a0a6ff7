import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Time } from "@/components/ui/time";

export function AccountCell({ accounts }: { accounts: string[] }): ReactNode {
  const [only, ...others] = accounts;
  return (
    <span className="text-muted">
      {only !== undefined && others.length === 0 ? (
        <AccountName id={only} />
      ) : (
        `${accounts.length} accounts`
      )}
    </span>
  );
}

export function AgeCell({ time }: { time: string | null }): ReactNode {
  return (
    <span className="text-muted">
      <Time value={time} as="age" />
    </span>
  );
}
