import { deleteByIds } from "@/lib/db/columns";
import { saveTasks, taskSource } from "@/lib/db/tasks";
import { taskList, type Task } from "@/lib/model/task";
import { MINUTE } from "@/lib/model/time";
import type { ServedList } from "@/lib/server/lists/served-list";
import { reachOf } from "@/lib/server/sync/freshness";
import { shownIn, type MirroredResource } from "@/lib/server/sync/resource";
import { readTask } from "@/lib/upstream/endpoint/read-tasks";

export const mirroredTasks: MirroredResource<Task> = {
  ...shownIn(taskList),
  passEveryMs: 5 * MINUTE,
  readAll: ({ tasks }, take) => tasks.all.readAll(take),
  toItem: readTask,
  save: (trx, _account, items) => saveTasks(trx, items),
  remove: (trx, account, ids) => deleteByIds(trx, "tasks", account, ids),
};

export const servedTasks: ServedList<Task> = {
  source: taskSource,
  reach: reachOf(mirroredTasks),
  csv: ["account", "id", "type", "name", "description", "state", "enabled", "lastRun", "schedule"],
};
