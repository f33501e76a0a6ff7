import type { UseQueryResult } from "@tanstack/react-query";
import type { ComponentProps, ReactNode } from "react";
import { DashboardCard } from "@/components/ui/dashboard-card";
import { dashboardRead } from "@/components/ui/dashboard-frame";
import { Loading } from "@/components/ui/empty-state";
import { ReadFailure } from "@/components/ui/read-failure";
import { dashboards } from "@/lib/model/overview/overview";

export const overviewRead = { ...dashboardRead, follows: dashboards.overview };

interface Props<Data> extends Omit<ComponentProps<typeof DashboardCard>, "children"> {
  /** "the accounts" */
  what: string;
  reading: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** A card with a read of its own, so that its failure leaves the others standing. */
export function ReadCard<Data>({ what, reading, children, ...card }: Props<Data>): ReactNode {
  const { data, error, isPlaceholderData, refetch } = reading;
  return (
    <DashboardCard {...card}>
      {error && (
        <ReadFailure
          what={what}
          reason={`${error.message}${data ? " This is what was last read." : ""}`}
          onRetry={refetch}
        />
      )}
      {data && (
        <div
          aria-busy={isPlaceholderData}
          className="flex flex-1 flex-col gap-1.5 aria-busy:opacity-60"
        >
          {children(data)}
        </div>
      )}
      {!data && !error && (
        <div className="grid flex-1 place-items-center py-6">
          <Loading>Loading…</Loading>
        </div>
      )}
    </DashboardCard>
  );
}
