"use client";

import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { NotConnected } from "@/components/table/empty-list";
import { AccountChoice } from "@/components/ui/account-choice";
import { AccountName } from "@/components/ui/account-name";
import { VendorText } from "@/components/ui/vendor-text";
import { useMe } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { SettingsForm } from "./settings-form";

export function RiskSettingsScreen(): ReactNode {
  const { accounts } = useMe();
  const chosen = useAccount();
  const [, choose] = useQueryState("account", parseAsString.withOptions({ history: "push" }));
  const account = chosen ?? (accounts.length === 1 ? accounts[0]?.id : undefined);
  return (
    <div className="@container relative h-full scroll-pb-16 overflow-y-auto px-5 pt-3.75">
      <div className="max-w-5xl space-y-3">
        <div className="flex items-center gap-1.5 text-title">
          <Link href={withAccount("/risk", chosen)} className="text-muted hover:underline">
            Risk
          </Link>
          <ChevronRight className="text-muted" />
          <h1 className="font-semibold wrap-anywhere">
            Risk settings
            {accounts.length > 1 && account && (
              <span className="font-normal text-muted">
                {" in "}
                <AccountName id={account} />
              </span>
            )}
          </h1>
        </div>
        <p className="text-muted">
          <VendorText>
            Which factors the vendor looks for, and how severe each is. They change how devices are
            rated, and not how they are protected.
          </VendorText>
        </p>
        {accounts.length === 0 && <NotConnected />}
        {account === undefined ? (
          accounts.length > 1 && (
            <AccountChoice
              question="Which account’s settings?"
              onChoose={(id) => void choose(id)}
            />
          )
        ) : (
          <SettingsForm key={account} account={account} />
        )}
      </div>
    </div>
  );
}
