import { listJobDevices } from "@/lib/api/tasks";
import { handle } from "@/lib/server/core/http/handle";
import { jobDevices } from "@/lib/server/tasks/job-devices";

export const GET = handle(listJobDevices, (context, { params, query }) =>
  jobDevices(context, params, query),
);
