import { useMutation } from "@tanstack/react-query";
import { Download, X } from "lucide-react";
import type { ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { CellText } from "@/components/ui/cell-text";
import { DashboardCard } from "@/components/ui/dashboard-card";
import { Loading } from "@/components/ui/empty-state";
import { Failure } from "@/components/ui/notice";
import { ReadFailure } from "@/components/ui/read-failure";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { urlOf } from "@/lib/api/route";
import { sweep } from "@/lib/api/watchlists/watchlists";
import { download } from "@/lib/client/download";
import { counted, formatCount } from "@/lib/model/text/words";
import { sourceLabels } from "@/lib/model/watchlists/watchlist";
import { hitPath } from "@/components/watchlists/hit-path";
import { LongList } from "@/components/watchlists/long-list";
import { useSweep, type Sought } from "./use-sweep";

interface Props {
  sought: Sought;
  q: string;
  onClear: () => void;
}

export function RecordsCard({ sought, q, onClear }: Props): ReactNode {
  const { data, error, refetch, hasNextPage, fetchNextPage, isFetching } = useSweep(sought, q);
  const hits = data?.pages.flatMap(({ items }) => items) ?? [];
  const total = data?.pages[0]?.total ?? 0;
  const csv = useMutation({
    mutationFn: () =>
      download(urlOf(sweep, { query: { q, format: "csv" } }), {
        method: sweep.method,
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(sought),
      }),
  });
  return (
    <DashboardCard title="Records" aside={data && counted(total, "hit")}>
      {q !== "" && (
        <Button
          variant="active"
          className="max-w-full self-start"
          title="Show all"
          onClick={onClear}
        >
          <span className="truncate">
            <CellText>{q}</CellText>
          </span>
          <X />
        </Button>
      )}
      {error && <ReadFailure what="the records" reason={error.message} onRetry={refetch} />}
      {!data && !error && <Loading>Searching…</Loading>}
      <LongList key={q} label="Records" rows={hits} className="max-h-109">
        {(hit, tabIndex) => (
          <>
            <span className="w-22 text-muted">{sourceLabels[hit.subject.type]}</span>
            <span className="min-w-0 flex-2 truncate py-1">
              <TextLink href={hitPath(hit)} tabIndex={tabIndex}>
                <CellText>{hit.title}</CellText>
              </TextLink>
            </span>
            <span className="min-w-0 flex-1 truncate @max-2xl:basis-full">
              <CellText mono>{hit.indicator}</CellText>
            </span>
            <span className="min-w-0 flex-1 truncate">
              <CellText>{hit.host}</CellText>
              <span className="text-small text-muted">
                <AccountMention id={hit.account} before=" · " />
              </span>
            </span>
            <span className="w-12 pr-2 text-right">
              <Time quiet value={hit.timestamp} as="age" />
            </span>
          </>
        )}
      </LongList>
      <Failure>{csv.error?.message}</Failure>
      <div className="flex gap-2">
        {hasNextPage && (
          <Button unavailable={isFetching && "Reading them."} onClick={() => void fetchNextPage()}>
            Show more than these {formatCount(hits.length)}
          </Button>
        )}
        <Button unavailable={csv.isPending && "Downloading."} onClick={() => csv.mutate()}>
          <Download /> CSV
        </Button>
      </div>
    </DashboardCard>
  );
}
