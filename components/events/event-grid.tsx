import type { ReactNode } from "react";
import type { GridDefinition } from "@/components/table/grid-definition";
import { accountColumn, ageColumn } from "@/components/table/columns";
import { hostColumn } from "@/components/table/holder-columns";
import { Badge } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { Missing } from "@/components/ui/untrusted";
import { eventGroups, eventHistogram, listEvents } from "@/lib/api/events";
import { eventPath } from "@/lib/client/paths";
import { eventTitle, eventTypeLabels, type SecurityEvent } from "@/lib/model/events/event";
import type { eventList } from "@/lib/model/events/event-list";
import { MINUTE } from "@/lib/model/time/time";
import { ActionBadge, outcomeTones } from "./action-badge";

/** How far the threat got. */
function ReachCell({ ran, reachedData }: SecurityEvent): ReactNode {
  if (reachedData) return <Badge tone="danger">Reached data</Badge>;
  if (ran) return <Badge tone="danger">It ran</Badge>;
  return ran === null ? <Missing /> : <span className="text-muted">Did not run</span>;
}

export const eventGrid: GridDefinition<SecurityEvent, typeof eventList> = {
  title: "Events",
  route: listEvents,
  facets: ["type", "action", "host", "name"],
  quickFilters: [
    { label: "Not stopped", field: "outcome", value: "notStopped" },
    { label: "It ran", field: "ran", value: "true" },
    { label: "24 h", field: "after", value: "24h" },
  ],
  views: [
    { name: "All", q: "" },
    { name: "Reached data", q: "data:true" },
    { name: "Indicators of attack", q: "type:indicatorOfAttack" },
    { name: "Hosts this week", q: "after:7d", group: "host" },
  ],
  histogram: eventHistogram,
  groups: { route: eventGroups, fields: ["host", "name", "hash", "mitre"] },
  tones: outcomeTones,
  oldAfter: 45 * MINUTE,
  pathOf: eventPath,
  columns: {
    name: {
      label: "Event",
      width: 130,
      grows: true,
      sort: "name",
      cell: (event) => <CellText strong>{eventTitle(event)}</CellText>,
    },
    type: {
      label: "Type",
      width: 148,
      sort: "type",
      shownFrom: 680,
      cell: ({ type }) => <CellText quiet>{eventTypeLabels[type]}</CellText>,
    },
    host: { ...hostColumn, shownFrom: 520 },
    path: {
      label: "Path",
      width: 280,
      shownFrom: 1_200,
      cell: ({ path }) => (
        <CellText quiet mono>
          {path}
        </CellText>
      ),
    },
    hash: {
      label: "Hash",
      width: 250,
      shownFrom: "never",
      cell: ({ hash, sha256 }) => (
        <CellText quiet mono>
          {hash ?? sha256}
        </CellText>
      ),
    },
    user: {
      label: "User",
      width: 150,
      shownFrom: 1_560,
      cell: ({ user }) => <CellText quiet>{user}</CellText>,
    },
    account: { ...accountColumn, sort: "account", shownFrom: 1_000 },
    reach: {
      label: "Reach",
      width: 104,
      shownFrom: 860,
      cell: (event) => <ReachCell {...event} />,
    },
    action: {
      label: "Action",
      width: 140,
      sort: "action",
      cell: ({ action }) => <ActionBadge action={action} />,
    },
    age: ageColumn("timestamp"),
  },
};
