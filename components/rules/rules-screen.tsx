"use client";

import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { accountsColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { Badge } from "@/components/ui/badge";
import { buttonStyle } from "@/components/ui/button";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import { listRules } from "@/lib/api/rules";
import { useCan } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { rulePath } from "@/lib/model/record-paths";
import { actionLabels, RULE_HISTORY_DAYS, type Rule } from "@/lib/model/rules/rule";
import type { ruleList } from "@/lib/model/rules/rule-lists";
import { formatCount } from "@/lib/model/text/words";
import { Brakes } from "./brakes";
import { DemoAttack } from "./demo-attack";
import { RuleView } from "./rule-view";
import { StartingPoints } from "./starting-points";
import { RuleStateBadge } from "./state-badge";

function HitsCell({ hitsByDay }: Pick<Rule, "hitsByDay">): ReactNode {
  const most = Math.max(...hitsByDay);
  return (
    <span className="flex items-center gap-2">
      <span aria-hidden className="flex h-4.5 w-22 shrink-0 items-end gap-px border-b">
        {hitsByDay.map((hits, day) => (
          <span
            key={day}
            className="flex-1 bg-edge"
            style={{ height: hits === 0 ? 0 : `max(2px, ${(100 * hits) / most}%)` }}
          />
        ))}
      </span>
      {formatCount(hitsByDay.reduce((total, hits) => total + hits, 0))}
    </span>
  );
}

const ruleGrid: GridDefinition<Rule, typeof ruleList> = {
  title: "Rules",
  route: listRules,
  facets: ["mode", "action", "owner"],
  whenEmpty: {
    title: "No rules yet",
    text: "A rule closes, assigns, notifies or contains whatever matches a search. It shows what it would have done before it does anything.",
  },
  oldAfter: Infinity,
  pathOf: ({ id }) => rulePath(id),
  columns: {
    mode: {
      label: "Mode",
      width: 96,
      sort: "mode",
      cell: (rule) => <RuleStateBadge rule={rule} />,
    },
    name: {
      label: "Rule",
      width: 160,
      grows: true,
      sort: "name",
      cell: ({ name, pendingChange }) => (
        <span>
          {pendingChange && <Badge tone="caution">Waits for an admin</Badge>}{" "}
          <CellText strong>{name}</CellText>
        </span>
      ),
    },
    action: {
      label: "Action",
      width: 80,
      sort: "action",
      shownFrom: 420,
      cell: ({ action }) => actionLabels[action.kind],
    },
    hits: {
      label: `Hits, ${RULE_HISTORY_DAYS} days`,
      width: 156,
      shownFrom: 600,
      cell: ({ hitsByDay }) => <HitsCell hitsByDay={hitsByDay} />,
    },
    owner: {
      label: "Owner",
      width: 170,
      sort: "owner",
      shownFrom: 800,
      cell: ({ owner }) => <CellText quiet>{owner}</CellText>,
    },
    accounts: { ...accountsColumn, shownFrom: 1_350 },
    end: {
      label: "End",
      width: 108,
      sort: "expiresAt",
      shownFrom: 900,
      cell: ({ expiresAt }) =>
        expiresAt ? <Time quiet value={expiresAt} as="date" /> : <CellText quiet>No end</CellText>,
    },
    lastError: {
      label: "Last error",
      width: 200,
      shownFrom: 1_060,
      cell: ({ lastError }) =>
        lastError !== null && (
          <span className="text-warning">
            <CellText>{lastError}</CellText>
          </span>
        ),
    },
  },
};

export function RulesScreen(): ReactNode {
  const editor = withAccount("/rules/new", useAccount());
  const newRule = useCan("rules:manage") && (
    <Link href={editor} prefetch={false} className={buttonStyle("primary")}>
      <Plus /> New rule
    </Link>
  );
  return (
    <ListScreen
      definition={ruleGrid}
      tools={newRule}
      aboveRows={
        <div className="max-h-1/2 shrink-0 space-y-2 overflow-y-auto px-5 pt-1 pb-2">
          <Brakes />
          <DemoAttack />
          <StartingPoints />
        </div>
      }
      panel={({ id }, controls, cursor) => (
        <RuleView id={id} controls={controls} linksToHits onDeleted={cursor.dismiss} />
      )}
    />
  );
}
