import Link from "next/link";
import { useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button, buttonStyle } from "@/components/ui/button";
import { listRules } from "@/lib/api/rules";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { modeLabels } from "@/lib/model/rules/rule";
import { starters } from "@/lib/model/rules/starters";
import { useChangeDisabledReason } from "./use-rule";

function Starter({
  starter,
  index,
}: {
  starter: (typeof starters)[number];
  index: number;
}): ReactNode {
  const disabledReason = useChangeDisabledReason(starter.action);
  const editor = withAccount(`/rules/new?starter=${index}`, useAccount());
  return (
    <li className="flex flex-col gap-1.5 rounded-lg border p-3">
      <p className="font-medium">{starter.name}</p>
      <p className="flex-1 text-muted">{starter.reason}</p>
      <div className="flex items-center justify-between">
        <Badge tone="neutral">{modeLabels.off}</Badge>
        {disabledReason ? (
          <Button unavailable={disabledReason}>Set up…</Button>
        ) : (
          <Link href={editor} prefetch={false} className={buttonStyle()}>
            Set up…<span className="sr-only"> {starter.name}</span>
          </Link>
        )}
      </div>
    </li>
  );
}

/** Unfolded for someone who has no rule. That is read once, so that no row moves later. */
export function StartingPoints(): ReactNode {
  const { data } = useApiQuery(
    listRules,
    { query: { limit: 1 } },
    { staleTime: "static", gcTime: 0 },
  );
  const [chosen, setChosen] = useState<boolean>();
  return (
    <details
      open={chosen ?? data?.total === 0}
      onToggle={({ currentTarget }) => setChosen(currentTarget.open)}
    >
      <summary className="w-fit cursor-pointer py-0.5 text-muted hover:text-ink">
        Starting points
      </summary>
      <ul className="mt-1.5 grid gap-2 @2xl:grid-cols-3">
        {starters.map((starter, index) => (
          <Starter key={starter.name} starter={starter} index={index} />
        ))}
      </ul>
    </details>
  );
}
