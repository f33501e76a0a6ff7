import { listTasks } from "@/lib/api/tasks";
import { handleList } from "@/lib/server/core/http/handle";
import { servedTasks } from "@/lib/server/tasks/mirror";

export const GET = handleList(listTasks, servedTasks);
