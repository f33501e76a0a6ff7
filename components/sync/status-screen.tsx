"use client";

import type { ReactNode } from "react";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { NotConnected } from "@/components/table/empty-list";
import { Loading } from "@/components/ui/empty-state";
import { ReadFailure } from "@/components/ui/read-failure";
import { getSync } from "@/lib/api/sync";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { SECOND } from "@/lib/model/time/time";
import { accountStatuses, keyUses } from "./account-status";
import { AccountStatuses } from "./account-statuses";
import { KeyUses } from "./key-uses";

export function StatusScreen(): ReactNode {
  const { data, error, refetch } = useApiQuery(
    getSync,
    { query: { account: useAccount() } },
    { refetchInterval: 5 * SECOND },
  );
  return (
    <SettingsPage title="Status">
      {error && <ReadFailure what="the status" reason={error.message} onRetry={refetch} />}
      {!data && !error && <Loading>Loading the status…</Loading>}
      {data?.items.length === 0 && <NotConnected />}
      {data && data.items.length > 0 && (
        <>
          <SettingsSection
            title="Calls today"
            description="Parapet’s calls with each API key since midnight UTC, against the vendor’s daily limit."
          >
            <KeyUses uses={keyUses(data.items)} />
          </SettingsSection>
          <AccountStatuses statuses={accountStatuses(data.items)} />
        </>
      )}
    </SettingsPage>
  );
}
