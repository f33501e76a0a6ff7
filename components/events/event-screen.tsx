"use client";

import type { ReactNode } from "react";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import type { SecurityEvent } from "@/lib/model/events/event";
import { eventGrid } from "./event-grid";
import { EventView } from "./event-view";

export function EventScreen({
  grid = eventGrid,
}: {
  grid?: GridDefinition<SecurityEvent>;
}): ReactNode {
  return (
    <ListScreen
      definition={grid}
      panel={(record, controls) => <EventView record={record} controls={controls} />}
    />
  );
}
