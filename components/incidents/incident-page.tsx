"use client";

import type { ReactNode } from "react";
import { RecordPage } from "@/components/ui/record-page";
import type { RecordKey } from "@/lib/model/lists/list";
import { IncidentView } from "./incident-view";

export function IncidentPage(record: RecordKey): ReactNode {
  return (
    <RecordPage wide title="Incident" list={{ label: "Queue", path: "/incidents" }}>
      {(controls) => <IncidentView record={record} controls={controls} />}
    </RecordPage>
  );
}
