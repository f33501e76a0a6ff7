"use client";

import type { ReactNode } from "react";
import { NewScheduleButton } from "@/components/schedules/new-schedule-button";
import { ListScreen } from "@/components/table/list-screen";
import { useSelection } from "@/components/table/use-selection";
import { useCan } from "@/lib/client/me";
import { DeviceActions } from "./actions/device-actions";
import { HostListButton } from "./actions/host-list-button";
import { DeviceView } from "./device-view";
import { inventoryGrid } from "./inventory-grid";
import { isolatedGrid } from "./isolated-grid";
import { protectionGrid } from "./protection-grid";

const grids = { inventory: inventoryGrid, protection: protectionGrid, isolated: isolatedGrid };

/** The one list of devices, with the columns of one tab. */
export function DeviceScreen({ grid }: { grid: keyof typeof grids }): ReactNode {
  const definition = grids[grid];
  const selection = useSelection(definition);
  const mayAct = useCan("operations:request");
  const maySchedule = useCan("schedules:manage");
  const targets = selection.isReading ? [] : selection.targets;
  const actions = (): ReactNode => (
    <>
      <DeviceActions targets={targets} onRequested={selection.clear} />
      {maySchedule && <NewScheduleButton targets={targets} />}
    </>
  );
  return (
    <ListScreen
      definition={definition}
      bulk={mayAct ? { selection, actions } : undefined}
      tools={mayAct && <HostListButton replaces={targets.length} onSelect={selection.replace} />}
      panel={(record, controls) => <DeviceView record={record} controls={controls} />}
    />
  );
}
