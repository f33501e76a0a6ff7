import { upsert } from "@/lib/db/engine/bulk-writes";
import { choiceKey, fromJson, inBatches, keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { listSource } from "@/lib/db/lists/source";
import { toSpec } from "@/lib/db/operations/operation-list";
import type { Tables } from "@/lib/db/tables";
import { stepsOf } from "@/lib/model/operations/operation-steps";
import { searchText } from "@/lib/model/search/fold";
import type { ScanSettings } from "@/lib/model/tasks/scan";
import { task, taskList, taskStateLabels, taskTypeLabels, type Task } from "@/lib/model/tasks/task";

function toRow(item: Task): Tables["tasks"] {
  const { account, id, name, timing } = item;
  return {
    account,
    id,
    idKey: keyOf(id),
    nameKey: keyOf(name),
    type: choiceKey(taskTypeLabels, item.type),
    state: choiceKey(taskStateLabels, item.state),
    timing: timing.startsWith("unknown") ? "unknown" : timing,
    lastRun: item.lastRun === null ? 0 : Date.parse(item.lastRun),
    searchText: searchText([id, name, item.description, item.schedule]),
    item: JSON.stringify(item),
  };
}

export function saveTasks(db: Db, items: readonly Task[]): Promise<void> {
  return upsert(db, "tasks", items.map(toRow));
}

export interface StartedScan {
  deviceId: string;
  taskId: string;
  operationId: string;
  requestedBy: string;
  sentAt: number;
  options: ScanSettings;
}

/** The scans that Parapet has started on these devices, newest first for each. */
export async function scansStartedOn(
  db: Db,
  account: string,
  deviceIds: string[],
): Promise<StartedScan[]> {
  const found: StartedScan[] = [];
  for (const ids of inBatches(deviceIds)) {
    const query = db
      .selectFrom("operationTargets as target")
      .innerJoin("operations", "operations.id", "target.operationId")
      .select([
        "target.id as deviceId",
        "taskId",
        "operationId",
        "requestedBy",
        "sentAt",
        "kind",
        "options",
      ])
      .where("target.account", "=", account)
      .where("target.id", "in", ids)
      .where("taskId", "is not", null)
      .orderBy("sentAt", "desc");
    for (const { kind, options, ...scan } of await query
      .$narrowType<{ taskId: string; sentAt: number }>()
      .execute()) {
      for (const { spec } of stepsOf(toSpec({ kind, options })))
        if (spec.kind === "scan") found.push({ ...scan, options: spec.options });
    }
  }
  return found;
}

export const taskSource = listSource({
  list: taskList,
  table: "tasks",
  fields: {
    type: { column: "type" },
    state: { column: "state" },
    timing: { column: "timing" },
    id: { column: "idKey" },
  },
  sorts: {
    lastRun: [["lastRun", "number"]],
    name: [["nameKey", "string"]],
    type: [
      ["type", "string"],
      ["lastRun", "number"],
    ],
    state: [
      ["state", "string"],
      ["lastRun", "number"],
    ],
  },
  toItems: (rows) => rows.map(({ item }) => fromJson(task, item)),
});
