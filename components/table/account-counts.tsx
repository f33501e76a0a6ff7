import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { useHasSeveralAccounts } from "@/lib/client/me";
import type { ListDefinition, RecordKey } from "@/lib/model/lists/list";
import { counted } from "@/lib/model/text/words";

interface Props {
  targets: RecordKey[];
  noun: ListDefinition["noun"];
}

/** How many of a selection are in each account, most first. */
export function AccountCounts({ targets, noun }: Props): ReactNode {
  if (!useHasSeveralAccounts()) return null;
  const counts = new Map<string, number>();
  for (const { account } of targets) counts.set(account, (counts.get(account) ?? 0) + 1);
  return (
    <ul
      aria-label="By account"
      tabIndex={counts.size > 5 ? 0 : undefined}
      className="max-h-48 overflow-y-auto border-t"
    >
      {[...counts]
        .sort(([, one], [, other]) => other - one)
        .map(([account, count]) => (
          <li key={account} className="flex h-9 items-center justify-between gap-3 border-b">
            <span className="truncate">
              <AccountName id={account} />
            </span>{" "}
            <span className="shrink-0 text-muted">{counted(count, noun.one, noun.many)}</span>
          </li>
        ))}
    </ul>
  );
}
