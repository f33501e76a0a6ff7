import { listJobResults } from "@/lib/api/tasks";
import { handle } from "@/lib/server/core/http/handle";
import { jobResults } from "@/lib/server/tasks/job-results";

export const GET = handle(listJobResults, jobResults);
