import type { ReactNode } from "react";
import { devicesOfFix, PriorityBadge } from "@/components/risk/fix-view";
import { EmptyCard } from "@/components/ui/dashboard-card";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { listFixes } from "@/lib/api/fixes";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { isComplete, keyOf } from "@/lib/model/lists/list";
import { fixList, type Fix } from "@/lib/model/risk/fix";
import { counted, formatCount } from "@/lib/model/text/words";
import { overviewRead, ReadCard } from "./read-card";

const PATH = "/risk/fixes";

function FixRow({ fix }: { fix: Fix }): ReactNode {
  const account = useAccount();
  return (
    <li className="flex min-h-8 items-center gap-2">
      <span className="line-clamp-2 min-w-0 wrap-anywhere">
        <TextLink href={withAccount(`${PATH}?open=${encodeURIComponent(keyOf(fix))}`, account)}>
          <Untrusted>{fix.title}</Untrusted>
        </TextLink>
      </span>
      {fix.exploited && <PriorityBadge fix={fix} />}
      <span className="ml-auto shrink-0">
        <TextLink href={devicesOfFix(fix, account)}>{counted(fix.devices, "device")}</TextLink>
      </span>
    </li>
  );
}

export function FixFirstCard(): ReactNode {
  const account = useAccount();
  const reading = useApiQuery(
    listFixes,
    { query: { account, limit: 3 } },
    { ...overviewRead, follows: fixList.name },
  );
  const { total = 0, incomplete = [] } = reading.data ?? {};
  const all = <TextLink href={withAccount(PATH, account)}>{`All ${formatCount(total)}`}</TextLink>;
  return (
    <ReadCard
      title="Fix first"
      what="what to fix first"
      aside={total > 0 && all}
      missing={incomplete}
      reading={reading}
    >
      {(page) =>
        page.items.length === 0 ? (
          <EmptyCard isKnown={isComplete(page)}>Nothing to fix</EmptyCard>
        ) : (
          <ol>
            {page.items.map((fix) => (
              <FixRow key={fix.id} fix={fix} />
            ))}
          </ol>
        )
      }
    </ReadCard>
  );
}
