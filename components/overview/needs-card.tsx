import type { UseQueryResult } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { Due } from "@/components/incidents/due";
import { AccountName } from "@/components/ui/account-name";
import { Badge, type Tone } from "@/components/ui/badge";
import { useSpansAccounts } from "@/components/ui/card-table";
import { EmptyCard } from "@/components/ui/dashboard-card";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { isComplete, type MissingData } from "@/lib/model/lists/list";
import type { Need, NeedKind, Needs } from "@/lib/model/overview/needs";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted, formatCount } from "@/lib/model/text/words";
import { ReadCard } from "./read-card";

const looks: Record<NeedKind, { label: string; tone: Tone; age: string }> = {
  case: { label: "Case", tone: "neutral", age: "Open for" },
  approval: { label: "Approval", tone: "accent", age: "Waiting" },
  incident: { label: "Incident", tone: "neutral", age: "Open for" },
  isolation: { label: "Isolation", tone: "warning", age: "Late by" },
  watchlist: { label: "Watchlist", tone: "warning", age: "" },
  sync: { label: "Sync", tone: "danger", age: "Unread for" },
};

function When({ need: { kind, threat, since } }: { need: Need }): ReactNode {
  if (threat?.dueAt) return <Due incident={threat} />;
  if (since === null) return null;
  const { age } = looks[kind];
  return (
    <>
      {age} <Time value={since} as={age ? "age" : "ago"} />
    </>
  );
}

function NeedRow({ need }: { need: Need }): ReactNode {
  const { kind, title, detail, path, accounts, threat } = need;
  const { label, tone } = looks[kind];
  const [first, ...others] = useSpansAccounts() ? accounts : [];
  return (
    <li className="relative flex min-h-9 flex-wrap items-center gap-x-3 gap-y-0.5 border-t py-1.5 text-muted hover:bg-hover @4xl:flex-nowrap">
      <span className="w-20 shrink-0 @max-4xl:-order-1">
        {threat ? <SeverityBadge incident={threat} /> : <Badge tone={tone}>{label}</Badge>}
      </span>
      <Link
        href={path}
        prefetch={false}
        title={reveal(`${title}\n${detail}`)}
        className="line-clamp-2 min-w-0 basis-full font-medium wrap-anywhere text-ink after:absolute after:inset-0 @4xl:line-clamp-1 @4xl:flex-3"
      >
        <Untrusted>{title}</Untrusted>
      </Link>
      <span className="max-w-full shrink-0 truncate empty:hidden @4xl:w-32 @4xl:empty:block">
        {others.length > 0
          ? counted(accounts.length, "account")
          : first && <AccountName id={first} />}
      </span>
      <span className="max-w-full min-w-0 truncate @4xl:flex-2">
        <Untrusted>{detail}</Untrusted>
      </span>
      <span className="max-w-full shrink-0 truncate empty:hidden @4xl:w-24 @4xl:empty:block">
        {threat && <Untrusted>{threat.assignee?.replace(/@.*/, "") ?? "Unassigned"}</Untrusted>}
      </span>
      <span className="ml-auto shrink-0 text-right @max-4xl:-order-1 @4xl:w-28">
        <When need={need} />
      </span>
    </li>
  );
}

/** A stopped sync has a row, which needs no warning above it. */
function unmentioned({ items, incomplete }: Needs): MissingData[] {
  const stopped = items.filter(({ kind }) => kind === "sync");
  return incomplete.filter(
    ({ account, reason }) =>
      !stopped.some(({ accounts, detail }) => detail === reason && accounts.includes(account)),
  );
}

export function NeedsCard({ reading }: { reading: UseQueryResult<Needs> }): ReactNode {
  const { data, error } = reading;
  return (
    <ReadCard
      title="Needs you"
      what="what needs you"
      aside={data && data.items.length > 1 && "Most urgent first"}
      missing={data ? unmentioned(data) : []}
      reading={reading}
    >
      {(needs) =>
        needs.items.length === 0 ? (
          <EmptyCard isKnown={isComplete(needs) && !error}>Nothing needs you</EmptyCard>
        ) : (
          <>
            <ul>
              {needs.items.map((need) => (
                <NeedRow key={`${need.kind} ${need.key}`} need={need} />
              ))}
            </ul>
            <p className="-mt-1.5 flex flex-wrap gap-x-4 border-t pt-1.5 text-small *:py-1 empty:hidden">
              {needs.lists.map(({ label, total, path }) => (
                <TextLink key={label} href={path}>{`${label}: ${formatCount(total)}`}</TextLink>
              ))}
            </p>
          </>
        )
      }
    </ReadCard>
  );
}
