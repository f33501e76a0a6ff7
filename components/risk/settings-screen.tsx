"use client";

import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { NotConnected } from "@/components/table/empty-list";
import { SelectField } from "@/components/ui/labelled-field";
import { useMe } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { reveal } from "@/lib/model/hidden-characters";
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
          <h1 className="font-semibold">Risk settings</h1>
        </div>
        <p className="text-muted">
          Which factors the upstream looks for, and how much each weighs. They change how devices
          are rated, and not how they are protected.
        </p>
        {accounts.length === 0 && <NotConnected />}
        {accounts.length > 1 && (
          <div className="max-w-xs">
            <SelectField
              label="Account"
              choices={accounts.map(({ id, name }) => ({ value: id, label: reveal(name) }))}
              value={account ?? ""}
              onChange={(id) => void choose(id)}
            />
          </div>
        )}
        {account === undefined ? (
          accounts.length > 1 && <p>Each account has settings of its own. Choose one.</p>
        ) : (
          <SettingsForm key={account} account={account} />
        )}
      </div>
    </div>
  );
}
