import { listIncidents } from "@/lib/api/incidents";
import { handleList } from "@/lib/server/core/http/handle";
import { servedIncidents } from "@/lib/server/incidents/list";

export const GET = handleList(listIncidents, servedIncidents);
