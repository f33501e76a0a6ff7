import { getRevisions } from "@/lib/api/sync";
import { handle } from "@/lib/server/http/handle";
import { currentRevisions } from "@/lib/server/sync/report";

export const GET = handle(getRevisions, currentRevisions);
