"use client";

import type { ReactNode } from "react";
import { DeviceActions } from "@/components/devices/actions/device-actions";
import { ListTabs } from "@/components/shell/list-tabs";
import { tabsOf } from "@/components/shell/tabs";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { useSelection } from "@/components/table/use-selection";
import { useCan } from "@/lib/client/me";
import type { MissingPatch } from "@/lib/model/patches/patch";
import { CveView } from "./cve-view";
import { ExploitedListLine } from "@/components/exploited/list-line";
import { cveGrid, missingPatchGrid, patchSummaryGrid, unpatchedDeviceGrid } from "./patch-grids";
import { patchPages } from "./patch-searches";
import { MissingPatchView, PatchView } from "./patch-view";
import { UnpatchedDeviceView } from "./unpatched-device-view";

const routes = {
  [patchPages.byPatch]: patchSummaryGrid.route,
  [patchPages.byDevice]: unpatchedDeviceGrid.route,
  [patchPages.byCve]: cveGrid.route,
  [patchPages.all]: missingPatchGrid.route,
};

export function PatchTabs({ children }: { children: ReactNode }): ReactNode {
  return (
    <ListTabs label="Patches" tabs={tabsOf["/patches"]} routes={routes}>
      <div className="flex h-full flex-col">
        <div className="min-h-0 flex-1">{children}</div>
        <ExploitedListLine />
      </div>
    </ListTabs>
  );
}

export function PatchScreen(): ReactNode {
  return (
    <ListScreen
      definition={patchSummaryGrid}
      panel={(record, controls) => <PatchView record={record} controls={controls} />}
    />
  );
}

export function UnpatchedDeviceScreen(): ReactNode {
  const selection = useSelection(unpatchedDeviceGrid);
  const targets = selection.isReading ? [] : selection.targets;
  const actions = (): ReactNode => (
    <DeviceActions targets={targets} onRequested={selection.clear} />
  );
  return (
    <ListScreen
      definition={unpatchedDeviceGrid}
      bulk={useCan("operations:request") ? { selection, actions } : undefined}
      panel={(record, controls) => <UnpatchedDeviceView record={record} controls={controls} />}
    />
  );
}

export function CveScreen(): ReactNode {
  return (
    <ListScreen
      definition={cveGrid}
      panel={(record, controls) => <CveView record={record} controls={controls} />}
    />
  );
}

export function MissingPatchScreen({
  grid = missingPatchGrid,
}: {
  grid?: GridDefinition<MissingPatch>;
}): ReactNode {
  return (
    <ListScreen
      definition={grid}
      panel={(record, controls) => <MissingPatchView record={record} controls={controls} />}
    />
  );
}
