"use client";

import { useMemo, type ReactNode } from "react";
import { eventGrid } from "@/components/events/event-grid";
import { EventScreen } from "@/components/events/event-screen";
import { missingPatchGrid } from "@/components/patches/patch-grids";
import { MissingPatchScreen } from "@/components/patches/patch-screens";
import { installationGrid } from "@/components/software/software-grids";
import { InstallationScreen } from "@/components/software/software-screens";
import type { GridDefinition } from "@/components/table/grid-definition";
import type { RecordKey } from "@/lib/model/lists/list";
import { quote } from "@/lib/model/search/tokens";
import { useDeviceKey } from "./device-page";

/** The columns and fields that say which device a row is about. */
const aboutDevice = new Set(["host", "deviceType", "platform", "account"]);
const varies = (name: string): boolean => !aboutDevice.has(name);

/** The same grid, with one device's rows. It leaves out what would be the same in all of them. */
function onDevice<Item>(
  grid: GridDefinition<Item>,
  { account, id }: RecordKey,
): GridDefinition<Item> {
  const { route, columns, facets, groups } = grid;
  return {
    ...grid,
    name: `${route.list.name} of a device`,
    pin: { account, within: `device:${quote(id)}` },
    columns: Object.fromEntries(Object.entries(columns).filter(([name]) => varies(name))),
    facets: facets.filter(varies),
    groups: groups && { ...groups, fields: groups.fields.filter(varies) },
  };
}

function useOnDevice<Item>(grid: GridDefinition<Item>): GridDefinition<Item> {
  const { account, id } = useDeviceKey();
  return useMemo(() => onDevice(grid, { account, id }), [grid, account, id]);
}

export function DeviceEvents(): ReactNode {
  return <EventScreen grid={useOnDevice(eventGrid)} />;
}

export function DevicePatches(): ReactNode {
  return <MissingPatchScreen grid={useOnDevice(missingPatchGrid)} />;
}

export function DeviceSoftware(): ReactNode {
  return <InstallationScreen grid={useOnDevice(installationGrid)} />;
}
