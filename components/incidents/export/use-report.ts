import { useIsFetching } from "@tanstack/react-query";
import { useState } from "react";
import { useIncidentContext } from "@/components/investigation/use-incident-context";
import { useActionOperations } from "@/components/operations/use-action-operations";
import { listOperations } from "@/lib/api/operations";
import { useAccountNames, useMe } from "@/lib/client/me";
import { useTimeZone } from "@/lib/client/use-time-zone";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { incidentReport } from "./incident-report";
import type { Report } from "@/lib/model/reports/report";

/** The report, from the same readings as the screen. It says itself what has not been read. */
export function useReport(
  incident: IncidentDetail,
  readFailure: string | null,
): { report: Report; isSettled: boolean } {
  const { context, error } = useIncidentContext(incident, true);
  const requests = useActionOperations(incident.account, incident.id);
  const isReadingRequests = useIsFetching({ queryKey: [listOperations.path] }) > 0;
  const [at] = useState(() => new Date().toISOString());
  const setting = {
    origin: location.origin,
    timeZone: useTimeZone(),
    accountName: useAccountNames(),
  };
  const report = incidentReport(setting, {
    incident,
    readFailure,
    context: context ?? error?.message ?? "It had not been read yet.",
    operations: requests.error?.message ?? requests.operations,
    by: useMe().email,
    at,
  });
  return { report, isSettled: Boolean(context ?? error) && !isReadingRequests };
}
