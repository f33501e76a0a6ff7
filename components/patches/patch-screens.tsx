"use client";

import type { ReactNode } from "react";
import { DeviceActions } from "@/components/devices/actions/device-actions";
import { ListTabs } from "@/components/shell/list-tabs";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { useSelection } from "@/components/table/use-selection";
import { useCan } from "@/lib/client/me";
import type { MissingPatch } from "@/lib/model/patch";
import { CveView } from "./cve-view";
import { cveGrid, missingPatchGrid, patchSummaryGrid, unpatchedDeviceGrid } from "./patch-grids";
import { patchPages } from "./patch-searches";
import { MissingPatchView, PatchView } from "./patch-view";
import { UnpatchedDeviceView } from "./unpatched-device-view";

const lists = [
  { label: "By patch", path: patchPages.byPatch, route: patchSummaryGrid.route },
  { label: "By device", path: patchPages.byDevice, route: unpatchedDeviceGrid.route },
  { label: "By CVE", path: patchPages.byCve, route: cveGrid.route },
  { label: "All rows", path: patchPages.all, route: missingPatchGrid.route },
];

export function PatchTabs({ children }: { children: ReactNode }): ReactNode {
  return (
    <ListTabs label="Patches" lists={lists}>
      {children}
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
