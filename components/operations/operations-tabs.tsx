"use client";

import { clsx } from "clsx";
import { Hourglass } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { buttonStyle } from "@/components/ui/button";
import { listOperations } from "@/lib/api/operations";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { operationList, waitingOperationsQuery } from "@/lib/model/operation-list";
import { formatCount } from "@/lib/model/words";
import { NewActionButton } from "./new-action-button";

const tabs = [
  { label: "Operations", path: "/operations" },
  { label: "Actions", path: "/operations/actions" },
  { label: "Blocked addresses", path: "/operations/blocked-addresses" },
];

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
  const pathname = usePathname();
  return (
    <div className="flex h-full flex-col">
      <div className="flex flex-wrap items-center justify-between gap-x-4 border-b px-5">
        <nav aria-label="Operations" className="flex gap-5">
          {tabs.map(({ label, path }) => (
            <Link
              key={path}
              href={withAccount(path, account)}
              aria-current={pathname === path ? "page" : undefined}
              className={clsx(
                "flex h-11 items-center font-medium -outline-offset-2",
                pathname === path
                  ? "shadow-[inset_0_-2px_var(--color-accent)]"
                  : "text-muted hover:text-ink",
              )}
            >
              {label}
            </Link>
          ))}
        </nav>
        <div className="flex gap-2 py-1.5 max-sm:flex-row-reverse">
          <WaitingLink account={account} />
          <NewActionButton account={account} />
        </div>
      </div>
      <div className="min-h-0 flex-1">{children}</div>
    </div>
  );
}
