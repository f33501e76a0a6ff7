import { deleteByIds } from "@/lib/db/engine/columns";
import { saveTasks, taskSource } from "@/lib/db/tasks/tasks";
import { taskList, type Task } from "@/lib/model/tasks/task";
import { MINUTE } from "@/lib/model/time/time";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { resourceCoverage } from "@/lib/server/core/sync/freshness";
import { shownIn, type MirroredResource } from "@/lib/server/core/sync/resource";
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
  coverage: resourceCoverage(mirroredTasks),
  csv: ["account", "id", "type", "name", "description", "state", "enabled", "lastRun", "schedule"],
};
