"use client";

import type { ReactNode } from "react";
import { RecordPage } from "@/components/ui/record-page";
import type { RecordKey } from "@/lib/model/list";
import { DeviceView } from "./device-view";

export function DevicePage(record: RecordKey): ReactNode {
  return (
    <RecordPage title="Device" list={{ label: "Inventory", path: "/devices" }}>
      {(controls) => <DeviceView record={record} controls={controls} />}
    </RecordPage>
  );
}
