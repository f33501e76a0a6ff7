import { clsx } from "clsx";
import type { ReactNode } from "react";
import { AccountList } from "@/components/ui/account-list";
import { useHasSeveralAccounts } from "@/lib/client/me";
import { limits } from "@/lib/model/limits";
import { formatCount } from "@/lib/model/text/words";
import type { KeyUse } from "./account-status";

const percent = new Intl.NumberFormat("en-US", { style: "percent", maximumFractionDigits: 1 });

export function KeyUses({ uses }: { uses: KeyUse[] }): ReactNode {
  const hasSeveral = useHasSeveralAccounts();
  return (
    <ul aria-label="API keys" className="divide-y rounded-lg border empty:hidden">
      {uses.map(({ key, calls, accounts }) => {
        const share = calls / limits.upstreamCallsADay;
        return (
          <li key={key} className="flex flex-wrap items-baseline gap-x-4 gap-y-1 px-3.5 py-2">
            <div className="min-w-0 flex-1 basis-64 font-medium">
              {hasSeveral ? <AccountList ids={accounts} /> : "The API key"}
            </div>
            <div aria-hidden className="h-2 w-24 overflow-hidden rounded-full bg-hover sm:w-40">
              <div
                className={clsx("h-full", share > 0.5 ? "bg-warning-mark" : "bg-accent")}
                style={{ width: `${Math.min(share, 1) * 100}%` }}
              />
            </div>
            <p className="sm:w-48 sm:text-right">
              <span className="font-medium">{percent.format(share)}</span>{" "}
              <span className="text-muted">
                · {formatCount(calls)} of {formatCount(limits.upstreamCallsADay)}
              </span>
            </p>
          </li>
        );
      })}
    </ul>
  );
}
