import { getTask } from "@/lib/api/tasks";
import { handle } from "@/lib/server/core/http/handle";
import { liveTask } from "@/lib/server/tasks/detail";

export const GET = handle(getTask, (context, { params }) => liveTask(context, params));
