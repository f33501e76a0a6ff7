"use client";

import type { ReactNode } from "react";
import { RecordPage } from "@/components/ui/record-page";
import type { RecordKey } from "@/lib/model/lists/list";
import { EventView } from "./event-view";

export function EventPage(record: RecordKey): ReactNode {
  return (
    <RecordPage title="Event" list={{ label: "Events", path: "/events" }}>
      {(controls) => <EventView record={record} controls={controls} />}
    </RecordPage>
  );
}
