"use client";

import { Hourglass, Zap } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { PageTabs } from "@/components/shell/page-tabs";
import { tabsOf } from "@/components/shell/tabs";
import { Button, buttonStyle } from "@/components/ui/button";
import { listOperations } from "@/lib/api/operations";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { operationList } from "@/lib/model/operations/operation-list";
import { waitingOperationsQuery } from "@/lib/model/lists/counted-queries";
import { formatCount } from "@/lib/model/text/words";
import { ActionForm, type ActionPlace } from "./action-form";
import { useRequestDisabledReason } from "./use-request-action";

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

/** The form keeps the account that was chosen when it opened. */
function NewActionButton(place: Pick<ActionPlace, "account">): ReactNode {
  const [frozen, setFrozen] = useState<ActionPlace>();
  return (
    <>
      <Button unavailable={useRequestDisabledReason()} onClick={() => setFrozen(place)}>
        <Zap />
        New action…
      </Button>
      {frozen && <ActionForm place={frozen} onClose={() => setFrozen(undefined)} />}
    </>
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
