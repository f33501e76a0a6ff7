import { listAudit } from "@/lib/api/audit";
import { servedAudit } from "@/lib/server/audit/list";
import { handleList } from "@/lib/server/core/http/handle";

export const GET = handleList(listAudit, servedAudit);
