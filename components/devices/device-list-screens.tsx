"use client";

import { useMemo, type ReactNode } from "react";
import { eventGrid } from "@/components/events/event-grid";
import { EventScreen } from "@/components/events/event-screen";
import { missingPatchGrid } from "@/components/patches/patch-grids";
import { MissingPatchScreen } from "@/components/patches/patch-screens";
import { installationGrid } from "@/components/software/software-grids";
import { InstallationScreen } from "@/components/software/software-screens";
import type { GridDefinition } from "@/components/table/grid-definition";
import { useDeviceKey } from "./device-page";
import { onDevice } from "./on-device";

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
