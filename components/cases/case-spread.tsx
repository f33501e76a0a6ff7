import { useMemo, type ReactNode } from "react";
import { DashboardCard } from "@/components/ui/dashboard-card";
import { ReadFailure } from "@/components/ui/read-failure";
import { getCaseTraffic } from "@/lib/api/cases/traffic";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useTimeZone } from "@/lib/client/use-time-zone";
import type { CaseDetail } from "@/lib/model/cases/case";
import { caseList } from "@/lib/model/cases/case-list";
import { messageOf } from "@/lib/model/problem";
import { graphOf } from "./spread/graph";
import { SpreadPicture } from "./spread/spread-picture";

export function CaseSpread({ detail }: { detail: CaseDetail }): ReactNode {
  const { account, id, incidents, devices, response } = detail;
  const zone = useTimeZone() ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  // It only turns lines into arrows, so the picture does not wait for it.
  const { data, error, refetch } = useApiQuery(
    getCaseTraffic,
    { params: { account, id } },
    { follows: caseList.name, enabled: response.addresses.length > 0 },
  );
  const graph = useMemo(
    () => graphOf({ incidents, devices, response }, data?.items ?? []),
    [incidents, devices, response, data],
  );
  return (
    <DashboardCard title="How it spread" missing={response.incomplete}>
      <SpreadPicture graph={graph} account={account} zone={zone} />
      {error && !data && (
        <ReadFailure
          what="the direction of its connections"
          reason={messageOf(error)}
          onRetry={refetch}
        />
      )}
    </DashboardCard>
  );
}
