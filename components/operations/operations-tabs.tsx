"use client";

import { Hourglass } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { PageTabs } from "@/components/shell/page-tabs";
import { tabsOf } from "@/components/shell/tabs";
import { buttonStyle } from "@/components/ui/button";
import { listOperations } from "@/lib/api/operations";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { operationList, waitingOperationsQuery } from "@/lib/model/operations/operation-list";
import { formatCount } from "@/lib/model/text/words";
import { NewActionButton } from "./new-action-button";

function WaitingLink({ account }: { account: string | undefined }): ReactNode {
  const q = waitingOperationsQuery;
  const { data } = useApiQuery(
    listOperations,
    { query: { q, account, limit: 1 } },
    { follows: operationList.name },
  );
  if (!data?.total) return null;
  const search = new URLSearchParams({ q, ...(account && { account }) });
  return (
    <Link href={`/operations?${search.toString()}`} className={buttonStyle("active")}>
      <Hourglass />
      {formatCount(data.total)} waiting for approval
    </Link>
  );
}

export function OperationsTabs({ children }: { children: ReactNode }): ReactNode {
  const account = useAccount();
  const actions = (
    <>
      <WaitingLink account={account} />
      <NewActionButton account={account} />
    </>
  );
  return (
    <PageTabs label="Operations" tabs={tabsOf["/operations"]} actions={actions}>
      {children}
    </PageTabs>
  );
}
