import Link from "next/link";
import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { useSpansAccounts } from "@/components/ui/card-table";
import { DashboardCard } from "@/components/ui/dashboard-card";
import { Expiry } from "@/components/ui/expiry";
import { Untrusted } from "@/components/ui/untrusted";
import { withAccount } from "@/lib/client/use-account";
import { isComplete } from "@/lib/model/lists/list";
import { LICENCE_WARNING_DAYS, type Overview } from "@/lib/model/overview/overview";
import { counted } from "@/lib/model/text/words";

export function EndingLicencesCard({ overview }: { overview: Overview }): ReactNode {
  const { cards } = overview;
  const licences = overview.endingLicences ?? [];
  const absence = isComplete(cards.endingLicences)
    ? `None ends within ${LICENCE_WARNING_DAYS} days`
    : "— Not known";
  const spansAccounts = useSpansAccounts();
  return (
    <DashboardCard
      title="Licences near their end"
      missing={cards.endingLicences.incomplete}
      aside={licences.length === 0 && absence}
    >
      {licences.length > 0 && (
        <ul className="max-h-52 overflow-y-auto">
          {licences.map(({ account, product, amount, expires }, index) => (
            <li key={index} className="flex items-center gap-3 border-t py-1.5">
              <div className="min-w-0 flex-1 wrap-anywhere">
                <Link
                  href={withAccount("/devices/deploy", account)}
                  prefetch={false}
                  className="font-medium text-accent hover:underline"
                >
                  <Untrusted>{product}</Untrusted>
                </Link>
                <p className="flex flex-wrap gap-x-2 text-small text-muted">
                  {amount !== null && <span>{counted(amount, "licence")}</span>}
                  {spansAccounts && <AccountName id={account} />}
                </p>
              </div>
              <span className="text-muted">
                <Expiry expires={expires} />
              </span>
            </li>
          ))}
        </ul>
      )}
    </DashboardCard>
  );
}
