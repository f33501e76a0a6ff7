import type { ReactNode } from "react";
import { StandingBadge } from "@/components/operations/standing-badge";
import { RelatedList } from "@/components/ui/related-list";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { Untrusted } from "@/components/ui/untrusted";
import { listIncidents } from "@/lib/api/incidents";
import { listOperations } from "@/lib/api/operations";
import { incidentPath, operationPath } from "@/lib/client/paths";
import type { Device } from "@/lib/model/device";
import { statusLabels } from "@/lib/model/incident";
import { quote } from "@/lib/model/search/tokens";
import { labelOf } from "@/lib/model/words";

export function DeviceIncidents({ device }: { device: Device }): ReactNode {
  const { account, id, hostName } = device;
  const q = `device:${quote(id)} OR host:${quote(hostName)}`;
  return (
    <RelatedList
      route={listIncidents}
      query={{ account, q, sort: "-timestamp" }}
      listPath="/incidents"
      lineOf={(incident) => ({
        path: incidentPath(incident),
        title: incident.summary,
        time: incident.timestamp,
        badge: (
          <>
            <SeverityBadge incident={incident} />
            <span className="w-12 shrink-0 truncate text-muted">
              <Untrusted>{labelOf(statusLabels, incident.status)}</Untrusted>
            </span>
          </>
        ),
      })}
    />
  );
}

export function DeviceOperations({ device: { account, id } }: { device: Device }): ReactNode {
  return (
    <RelatedList
      route={listOperations}
      query={{ account, q: `target:${quote(id)}` }}
      listPath="/operations"
      lineOf={(operation) => ({
        path: operationPath(operation.id),
        title: operation.title,
        time: operation.requestedAt,
        badge: <StandingBadge operation={operation} />,
      })}
    />
  );
}
