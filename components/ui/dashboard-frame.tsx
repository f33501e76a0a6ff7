import { keepPreviousData, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { clsx } from "clsx";
import { CloudOff, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { NotConnected } from "@/components/table/empty-list";
import { getSyncProgress, startSync } from "@/lib/api/sync";
import { call } from "@/lib/client/call";
import { useCan, useMe } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { Freshness } from "@/lib/model/lists/list";
import { messageOf } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";
import { Button, IconButton } from "./button";
import { EmptyState, Loading } from "./empty-state";
import { ShowsFirstSync } from "./missing-data-note";
import { Notice } from "./notice";
import { Time } from "./time";
import { useHotkeys } from "./use-hotkeys";

/** A period, an overdue isolation and the age of the data move with the clock, and no revision. */
export const dashboardRead = { placeholderData: keepPreviousData, refetchInterval: 30 * SECOND };

interface Props<Data> {
  title: string;
  /** Its name for `POST /sync`. */
  name: string;
  reading: UseQueryResult<Data>;
  /** Beside the title: "2,418 devices". */
  summary?: string | undefined;
  controls: ReactNode;
  /** Cards with reads of their own, which stand whatever becomes of `reading`. */
  lead?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** The heading of a page of cards, and their placeholder until they have been read. */
export function DashboardFrame<Data extends Freshness>({
  title,
  name,
  reading: { data, error, isPlaceholderData, isFetching, refetch },
  summary,
  controls,
  lead,
  children,
}: Props<Data>): ReactNode {
  const account = useAccount();
  const client = useQueryClient();
  const maySync = useCan("sync:start");
  const isConnected = useMe().accounts.length > 0;
  // The shell's bar polls this, so here it is only watched.
  const { data: progress } = useApiQuery(getSyncProgress, {}, { enabled: false });

  function refresh(): void {
    void client.refetchQueries({ type: "active" });
    if (!maySync) return;
    call(startSync, { query: { list: name, account } }).catch((failure: unknown) =>
      toast.error("The figures were not refreshed", { description: messageOf(failure) }),
    );
  }
  useHotkeys({ r: refresh });

  function body(): ReactNode {
    if (!isConnected) return <NotConnected />;
    if (data) {
      return (
        <div aria-busy={isPlaceholderData} className="space-y-3 aria-busy:opacity-60">
          {children(data)}
        </div>
      );
    }
    if (error) {
      const retry = <Button onClick={() => void refetch()}>Try again</Button>;
      return (
        <EmptyState icon={CloudOff} title="Could not load the figures" action={retry}>
          {error.message}
        </EmptyState>
      );
    }
    return (
      <div className="flex justify-center py-20">
        <Loading>Counting…</Loading>
      </div>
    );
  }

  return (
    <div className="@container relative h-full space-y-3 overflow-y-auto px-5 pt-3 pb-5">
      <div className="flex flex-wrap items-center gap-2">
        <div className="flex min-w-0 flex-1 items-baseline gap-2.5">
          <h1 className="text-title font-semibold">{title}</h1>
          {data?.asOf && (
            <p className="truncate text-muted">
              {summary && `${summary} · `}updated <Time value={data.asOf} as="ago" />
            </p>
          )}
        </div>
        {isConnected && (
          <>
            <IconButton label="Refresh" aria-keyshortcuts="r" onClick={refresh}>
              <RefreshCw className={clsx(isFetching && "motion-safe:animate-spin")} />
            </IconButton>
            <div className="flex flex-wrap gap-2 @max-3xl:w-full">{controls}</div>
          </>
        )}
      </div>
      <ShowsFirstSync value={progress !== undefined && progress.percent < 100}>
        {isConnected && lead}
        {data && error && (
          <Notice tone="warning">{error.message} These figures are the last that were read.</Notice>
        )}
        {body()}
      </ShowsFirstSync>
    </div>
  );
}
