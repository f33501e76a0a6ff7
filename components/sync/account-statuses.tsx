import { useState, type ReactNode } from "react";
import { SettingsSection } from "@/components/settings/settings-page";
import { Button } from "@/components/ui/button";
import { useAccountFilter } from "@/components/ui/use-account-filter";
import { useAccountNames } from "@/lib/client/me";
import { counted, formatCount } from "@/lib/model/text/words";
import type { AccountStatus, DataState } from "./account-status";
import { AccountStatusRow } from "./account-status-row";

const SHOWN_AT_FIRST = 25;

function summaryOf(statuses: AccountStatus[]): string {
  const count = (wanted: DataState): string =>
    formatCount(statuses.filter(({ state }) => state === wanted).length);
  return `${count("failing")} failing, ${count("behind")} behind, ${count("current")} up to date.`;
}

export function AccountStatuses({ statuses }: { statuses: AccountStatus[] }): ReactNode {
  const nameOf = useAccountNames();
  const [showsAll, setShowsAll] = useState(false);
  // Rows keep their places while the pointer is on them.
  const [frozenOrder, setFrozenOrder] = useState<string[]>();
  const ordered = frozenOrder?.flatMap((id) => statuses.find((one) => one.id === id) ?? []);
  const named = (ordered ?? statuses).map((status) => ({ ...status, name: nameOf(status.id) }));
  const { box, matching, noMatch } = useAccountFilter(named);
  const isAlone = statuses.length === 1;
  return (
    <SettingsSection title="Data" description={!isAlone && summaryOf(statuses)} actions={box}>
      {noMatch ?? (
        <ul
          aria-label="Accounts"
          className="divide-y rounded-lg border"
          onPointerEnter={() => setFrozenOrder(statuses.map(({ id }) => id))}
          onPointerLeave={() => setFrozenOrder(undefined)}
        >
          {(showsAll ? matching : matching.slice(0, SHOWN_AT_FIRST)).map((status) => (
            <AccountStatusRow key={status.id} status={status} startsOpen={isAlone} />
          ))}
        </ul>
      )}
      {!showsAll && matching.length > SHOWN_AT_FIRST && (
        <Button className="self-start" onClick={() => setShowsAll(true)}>
          Show all {counted(matching.length, "account")}
        </Button>
      )}
    </SettingsSection>
  );
}
