import Link from "next/link";
import type { ReactNode } from "react";
import { devicesOfFix, PriorityBadge } from "@/components/risk/fix-view";
import { EmptyCard } from "@/components/ui/dashboard-card";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { listFixes } from "@/lib/api/risk/fixes";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { isComplete, keyOf } from "@/lib/model/lists/list";
import { fixList, type Fix } from "@/lib/model/risk/fix";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted, formatCount } from "@/lib/model/text/words";
import { overviewRead, ReadCard } from "./read-card";

const PATH = "/risk/fixes";

function FixRow({ fix }: { fix: Fix }): ReactNode {
  const account = useAccount();
  return (
    <li className="space-y-0.5 border-t py-1.5 last:pb-0">
      <Link
        href={withAccount(`${PATH}?open=${encodeURIComponent(keyOf(fix))}`, account)}
        prefetch={false}
        title={reveal(fix.title)}
        className="block truncate py-0.5 font-medium hover:underline"
      >
        <Untrusted>{fix.title}</Untrusted>
      </Link>
      <p className="flex items-center justify-between gap-2">
        <PriorityBadge fix={fix} />
        <TextLink href={devicesOfFix(fix, account)}>{counted(fix.devices, "device")}</TextLink>
      </p>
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
