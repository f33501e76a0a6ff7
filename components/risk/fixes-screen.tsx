"use client";

import type { ReactNode } from "react";
import { ExploitedListLine } from "@/components/exploited/list-line";
import { accountsColumn } from "@/components/table/columns";
import { CountLink } from "@/components/table/count-link";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { CellText } from "@/components/ui/cell-text";
import { listFixes } from "@/lib/api/risk/fixes";
import { useAccount } from "@/lib/client/use-account";
import type { Fix, fixList } from "@/lib/model/risk/fix";
import { HOUR } from "@/lib/model/time/time";
import { devicesOfFix, FixView, PriorityBadge } from "./fix-view";

function DevicesCell({ fix }: { fix: Fix }): ReactNode {
  return <CountLink count={fix.devices} href={devicesOfFix(fix, useAccount())} />;
}

const fixGrid: GridDefinition<Fix, typeof fixList> = {
  title: "Fix first",
  route: listFixes,
  facets: ["kind", "severity"],
  quickFilters: [
    { label: "Exploited", field: "exploited", value: "true" },
    { label: "On servers", field: "servers", value: ">0" },
  ],
  source: "patches and risk factors",
  oldAfter: 12 * HOUR,
  whenEmpty: {
    title: "Nothing to do",
    text: "No device has a risk factor, or lacks a patch that has not been accepted.",
  },
  columns: {
    priority: {
      label: "Priority",
      width: 104,
      sort: "-priority",
      cell: (fix) => <PriorityBadge fix={fix} />,
    },
    title: {
      label: "What to do",
      width: 130,
      grows: true,
      cell: ({ title }) => <CellText strong>{title}</CellText>,
    },
    why: {
      label: "Why",
      width: 560,
      shownFrom: 960,
      cell: ({ why }) => <CellText quiet>{why}</CellText>,
    },
    accounts: { ...accountsColumn, shownFrom: 560 },
    devices: {
      label: "Devices",
      width: 76,
      sort: "-devices",
      cell: (fix) => <DevicesCell fix={fix} />,
    },
  },
};

export function FixesScreen(): ReactNode {
  return (
    <div className="flex h-full flex-col">
      <div className="min-h-0 flex-1">
        <ListScreen
          definition={fixGrid}
          panel={({ id }, controls) => <FixView key={id} id={id} controls={controls} />}
        />
      </div>
      <ExploitedListLine />
    </div>
  );
}
