import { getSyncProgress } from "@/lib/api/sync";
import { handle } from "@/lib/server/core/http/handle";
import { firstReadProgress } from "@/lib/server/core/sync/report";

export const GET = handle(getSyncProgress, firstReadProgress);
