import { clsx } from "clsx";
import type { ReactNode } from "react";
import { accountColumn, ageColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { Badge } from "@/components/ui/badge";
import { SeverityBadge, severityTones } from "@/components/ui/severity-badge";
import { Time } from "@/components/ui/time";
import { Missing, Untrusted } from "@/components/ui/untrusted";
import { getIncidentGroups, getIncidentHistogram, listIncidents } from "@/lib/api/incidents";
import {
  dispositionLabels,
  statusLabels,
  type IncidentIsolation,
  type ListedIncident,
} from "@/lib/model/incidents/incident";
import { openIncidentsQuery, type incidentList } from "@/lib/model/incidents/incident-list";
import { incidentPath } from "@/lib/model/record-paths";
import { reveal } from "@/lib/model/text/hidden-characters";
import { formatCount, humanize, labelOf } from "@/lib/model/text/words";
import { MINUTE } from "@/lib/model/time/time";
import { Due } from "./due";
import { assigneeFilters, queueViews } from "./queue-views";

/** A cell may be cut short, so the whole text is on hover. */
function text(value: string | null, className?: string): ReactNode {
  return (
    <span className={className} title={value ? reveal(value.slice(0, 500)) : undefined}>
      <Untrusted>{value}</Untrusted>
    </span>
  );
}

const quiet = (content: ReactNode): ReactNode => <span className="text-muted">{content}</span>;

const isolationLabels: Record<Exclude<IncidentIsolation, "none">, string> = {
  isolating: "Isolating",
  isolated: "Isolated",
  partly: "Partly isolated",
  likely: "Likely isolated",
};

function Summary({ incident }: { incident: ListedIncident }): ReactNode {
  const { summary, status, isolation, caseNumber } = incident;
  const weight = clsx(status === "new" && "font-semibold");
  if (isolation === "none" && caseNumber === null) return text(summary, weight);
  return (
    <span className="flex items-center gap-1.5">
      {text(summary, clsx("flex-1 truncate", weight))}{" "}
      {isolation !== "none" && <Badge tone="warning">{isolationLabels[isolation]}</Badge>}{" "}
      {caseNumber !== null && <Badge tone="accent">Case {caseNumber}</Badge>}
    </span>
  );
}

export const incidentGrid: GridDefinition<ListedIncident, typeof incidentList> = {
  title: "Incidents",
  route: listIncidents,
  facets: ["severity", "status", "assignee", "category"],
  quickFilters: assigneeFilters,
  views: queueViews(openIncidentsQuery),
  histogram: getIncidentHistogram,
  groups: {
    route: getIncidentGroups,
    fields: ["host", "rule", "hash", "type", "category", "case"],
  },
  tones: severityTones,
  opensOn: { q: openIncidentsQuery, adjective: "open" },
  oldAfter: MINUTE,
  pathOf: incidentPath,
  columns: {
    severity: {
      label: "Severity",
      width: 92,
      sort: "-threatScore",
      cell: (incident) => <SeverityBadge incident={incident} />,
    },
    summary: {
      label: "Incident",
      width: 170,
      grows: true,
      sort: "summary",
      cell: (incident) => <Summary incident={incident} />,
    },
    hosts: {
      label: "Where",
      width: 116,
      sort: "host",
      shownFrom: 540,
      cell: ({ hosts }) => text(hosts.join(", ")),
    },
    user: {
      label: "User",
      width: 150,
      sort: "user",
      shownFrom: 1_440,
      cell: ({ user }) => text(user, "text-muted"),
    },
    category: {
      label: "Category",
      width: 112,
      sort: "category",
      shownFrom: 1_180,
      cell: ({ category }) => text(category && humanize(category), "text-muted"),
    },
    type: {
      label: "Type",
      width: 150,
      sort: "type",
      shownFrom: "never",
      cell: ({ type }) => text(type, "text-muted"),
    },
    rule: {
      label: "Rule",
      width: 200,
      sort: "rule",
      shownFrom: "never",
      cell: ({ rule }) => text(rule, "text-muted"),
    },
    account: { ...accountColumn, sort: "account", shownFrom: 920 },
    occurrences: {
      label: "Occurrences",
      width: 100,
      sort: "-occurrences",
      shownFrom: "never",
      cell: ({ occurrences }) => (occurrences === null ? <Missing /> : formatCount(occurrences)),
    },
    remediated: {
      label: "Remediated",
      width: 92,
      sort: "remediated",
      shownFrom: 800,
      cell: ({ remediated }) =>
        remediated === null ? <Missing /> : remediated ? quiet("Yes") : "No",
    },
    status: {
      label: "Status",
      width: 68,
      sort: "status",
      shownFrom: 610,
      cell: ({ status, gone }) =>
        text(gone ? "Gone" : labelOf(statusLabels, status), clsx(status !== "new" && "text-muted")),
    },
    disposition: {
      label: "Disposition",
      width: 100,
      shownFrom: "never",
      cell: ({ disposition }) => text(disposition && dispositionLabels[disposition], "text-muted"),
    },
    assignee: {
      label: "Assignee",
      width: 104,
      sort: "assignee",
      shownFrom: 700,
      cell: ({ assignee }) => (
        <span className="text-muted" title={assignee ?? undefined}>
          <Untrusted>{assignee?.replace(/@.*/, "") ?? null}</Untrusted>
        </span>
      ),
    },
    changed: {
      label: "Changed",
      width: 88,
      sort: "-lastUpdateTime",
      reversed: true,
      shownFrom: "never",
      cell: ({ lastUpdateTime }) => <Time quiet value={lastUpdateTime} as="ago" />,
    },
    due: {
      label: "Due",
      width: 88,
      sort: "dueAt",
      shownFrom: 860,
      cell: (incident) => <Due incident={incident} />,
    },
    age: ageColumn("timestamp"),
  },
};
