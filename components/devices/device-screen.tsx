"use client";

import type { ReactNode } from "react";
import { ListScreen } from "@/components/table/list-screen";
import { DeviceView } from "./device-view";
import { inventoryGrid } from "./inventory-grid";
import { isolatedGrid } from "./isolated-grid";
import { protectionGrid } from "./protection-grid";

const grids = { inventory: inventoryGrid, protection: protectionGrid, isolated: isolatedGrid };

/** The one list of devices, with the columns of one tab. */
export function DeviceScreen({ grid }: { grid: keyof typeof grids }): ReactNode {
  const definition = grids[grid];
  return (
    <ListScreen
      definition={definition}
      panel={(record, controls) => <DeviceView record={record} controls={controls} />}
    />
  );
}
