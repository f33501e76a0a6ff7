"use client";

import type { ReactNode } from "react";
import { ScheduleWarnings } from "@/components/schedules/schedule-warnings";
import { accountColumn, ageColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { CellText } from "@/components/ui/cell-text";
import { listTasks } from "@/lib/api/tasks";
import { taskPath } from "@/lib/client/paths";
import { taskTypeLabels, type Task, type taskList } from "@/lib/model/tasks/task";
import { labelOf } from "@/lib/model/text/words";
import { MINUTE } from "@/lib/model/time/time";
import { TaskStateBadge } from "./task-state-badge";
import { TaskView } from "./task-view";

const taskGrid: GridDefinition<Task, typeof taskList> = {
  title: "Tasks",
  route: listTasks,
  facets: ["type", "state", "timing"],
  whenEmpty: {
    title: "No tasks yet",
    text: "Scan some devices or add a schedule. Tasks from the vendor’s console appear here too.",
  },
  oldAfter: 15 * MINUTE,
  pathOf: (_key, task) => task && taskPath(task),
  columns: {
    name: {
      label: "Task",
      width: 140,
      grows: true,
      sort: "name",
      cell: ({ name }) => <CellText>{name}</CellText>,
    },
    type: {
      label: "Type",
      width: 128,
      sort: "type",
      shownFrom: 500,
      cell: ({ type }) => <CellText quiet>{labelOf(taskTypeLabels, type)}</CellText>,
    },
    state: {
      label: "State",
      width: 128,
      sort: "state",
      cell: ({ state }) => <TaskStateBadge state={state} />,
    },
    schedule: {
      label: "Schedule",
      width: 420,
      shownFrom: 1_000,
      cell: ({ schedule }) => <CellText quiet>{schedule}</CellText>,
    },
    account: { ...accountColumn, shownFrom: 660 },
    lastRun: { ...ageColumn("lastRun"), label: "Last run", width: 78 },
  },
};

export function TasksScreen(): ReactNode {
  return (
    <div className="flex h-full flex-col">
      <div className="min-h-0 flex-1">
        <ListScreen
          definition={taskGrid}
          panel={(record, controls, _cursor, row) => (
            <TaskView record={{ ...record, type: row?.type }} row={row} controls={controls} />
          )}
        />
      </div>
      <div className="border-t p-2 empty:hidden">
        <ScheduleWarnings />
      </div>
    </div>
  );
}
