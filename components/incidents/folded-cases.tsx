import Link from "next/link";
import { useState, type ReactNode } from "react";
import { NewRows } from "@/components/table/new-rows";
import { useListUrl } from "@/components/table/use-list-url";
import { AccountMention } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { ReadFailure } from "@/components/ui/read-failure";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { Time } from "@/components/ui/time";
import { listCases } from "@/lib/api/cases/case-list";
import { getIncidentGroups, listIncidents } from "@/lib/api/incidents";
import { queryOf } from "@/lib/client/list-reads";
import { searchErrorOf } from "@/lib/client/request";
import { waitingCount } from "@/lib/client/stable-list";
import { withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useGroups } from "@/lib/client/use-groups";
import { caseList } from "@/lib/model/cases/case-list";
import { incidentList, openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import { casePath, searchPath } from "@/lib/model/record-paths";
import { counted } from "@/lib/model/text/words";

const MOST_SHOWN = 50;

interface RowsProps {
  q: string;
  account: string | undefined;
}

function CaseRows({ q, account }: RowsProps): ReactNode {
  const [round, setRound] = useState(0);
  const { loaded, error, retry } = useGroups(listIncidents, getIncidentGroups, {
    q,
    account,
    by: "case",
    round,
  });
  const groups = (loaded?.rows ?? [])
    .slice(0, MOST_SHOWN)
    .map(({ item }) => ({ ...item, id: item.id.replace("case:", "") }));
  const cases = useApiQuery(
    listCases,
    { query: { q: `id:${groups.map(({ id }) => id).join(",")}`, limit: MOST_SHOWN } },
    { enabled: groups.length > 0, follows: caseList.name },
  );
  const failure = searchErrorOf(error) === null ? (error ?? cases.error) : null;
  const waiting = loaded ? waitingCount(loaded) : 0;
  const unshown = (loaded?.total ?? 0) - MOST_SHOWN;
  return (
    <section aria-label="Folded cases" className="shrink-0 border-y">
      <div className="flex h-8 items-center gap-3 px-5 text-small font-medium text-muted">
        {loaded?.total === 0 ? "None of these incidents is in a case" : "In cases"}
        <NewRows count={waiting} onShow={() => setRound(round + 1)} />
      </div>
      {failure && (
        <div className="px-5 pb-2">
          <ReadFailure
            what="the folded cases"
            reason={failure.message}
            onRetry={() => {
              retry();
              if (cases.error) void cases.refetch();
            }}
          />
        </div>
      )}
      <ul className="relative max-h-[min(11.25rem,25dvh)] overflow-y-auto">
        {groups.map(({ id, count, latest }) => {
          const one = cases.data?.items.find((item) => item.id === id);
          const path = one
            ? withAccount(casePath(one), account)
            : searchPath("/cases", `id:${id}`, account);
          return (
            <li key={id}>
              <Link
                href={path}
                prefetch={false}
                className="flex h-9 items-center gap-3 border-t px-5 -outline-offset-2 hover:bg-hover"
              >
                <span className="flex w-20 shrink-0">
                  {one && <SeverityBadge incident={one} />}
                </span>
                <span className="flex-1 truncate">
                  <CellText strong>{one ? `Case ${id}: ${one.title}` : `Case ${id}`}</CellText>
                </span>
                <span className="max-w-40 truncate text-muted @max-3xl:hidden">
                  {one && <AccountMention id={one.account} />}
                </span>
                <span className="shrink-0 text-right text-muted @md:w-24">
                  {counted(count, "incident")}
                </span>
                <span className="w-12 shrink-0 text-right @max-md:hidden">
                  <Time quiet value={latest} as="age" />
                </span>
              </Link>
            </li>
          );
        })}
        {unshown > 0 && (
          <li className="flex h-9 items-center border-t px-5 text-muted">
            And {counted(unshown, "more case")}. Narrow the search, or open Cases.
          </li>
        )}
      </ul>
    </section>
  );
}

/** One row for each case that has incidents which match the queue's search. */
export function FoldedCases(): ReactNode {
  const { view } = useListUrl(incidentList, openIncidentsQuery);
  const { q, account } = queryOf(incidentList, { ...view, within: "-case:none" });
  return <CaseRows key={`${account} ${q}`} q={q} account={account} />;
}
