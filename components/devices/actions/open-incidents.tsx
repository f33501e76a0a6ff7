import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { ServerMessage } from "@/components/ui/vendor-text";
import { listIncidents } from "@/lib/api/incidents";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import { incidentPath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";
import { formatCount } from "@/lib/model/text/words";

const mostListed = 5;

function searchFor({ account, id }: DeviceImpact): { account: string; q: string } {
  return { account, q: `${openIncidentsQuery} onDevice:${quote(id)}` };
}

export function queuePathOf(device: DeviceImpact): string {
  return `/incidents?${new URLSearchParams(searchFor(device)).toString()}`;
}

/** The worst first. They open in another tab, so that the dialog keeps what was typed. */
export function OpenIncidents({ device }: { device: DeviceImpact }): ReactNode {
  const { data, error } = useApiQuery(
    listIncidents,
    { query: { ...searchFor(device), limit: mostListed } },
    { gcTime: 0 },
  );
  if (error) {
    return (
      <Notice tone="warning">
        Its open incidents could not be listed. <ServerMessage>{error.message}</ServerMessage>
      </Notice>
    );
  }
  if (!data) return <p className="text-muted">Reading its open incidents…</p>;
  const more = data.total - data.items.length;
  return (
    <ul aria-label="Open incidents" className="space-y-1.5 rounded-lg border bg-sunken px-3 py-2.5">
      {data.items.map((incident) => (
        <li key={incident.id} className="flex items-center gap-2">
          <SeverityBadge incident={incident} />
          <span className="min-w-0 flex-1 truncate">
            <TextLink href={incidentPath(incident)}>
              <Untrusted>{incident.summary}</Untrusted>
            </TextLink>
          </span>
          <span className="shrink-0 text-muted">
            <Time value={incident.timestamp} as="ago" />
          </span>
        </li>
      ))}
      {more > 0 && <li className="text-muted">And {formatCount(more)} more.</li>}
    </ul>
  );
}
