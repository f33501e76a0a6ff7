import { getRevisions } from "@/lib/api/sync";
import { handle } from "@/lib/server/core/http/handle";
import { currentRevisions } from "@/lib/server/core/sync/report";

export const GET = handle(getRevisions, currentRevisions);
