"use client";

import { useEffect, type ReactNode } from "react";
import { toast } from "sonner";
import { CrashBoundary } from "@/components/ui/crash-boundary";
import { getCase } from "@/lib/api/cases/cases";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { RecordKey } from "@/lib/model/lists/list";
import { casePath } from "@/lib/model/record-paths";
import { CaseView } from "./case-view";

export function CasePage({ account, id }: RecordKey): ReactNode {
  const accountInForce = useAccount();
  const survivor = useApiQuery(getCase, { params: { account, id } }).data?.id ?? id;
  useEffect(() => {
    if (survivor === id) return;
    toast(`Case ${id} is now part of case ${survivor}`, { id: "merged" });
    // The router would draw the page anew, and lose what is typed in a dialog.
    history.replaceState(
      null,
      "",
      withAccount(casePath({ account, id: survivor }), accountInForce),
    );
  }, [account, id, survivor, accountInForce]);

  return (
    <>
      <h1 className="sr-only">Case {survivor}</h1>
      <CrashBoundary noun="case">
        <CaseView record={{ account, id }} />
      </CrashBoundary>
    </>
  );
}
