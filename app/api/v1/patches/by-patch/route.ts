import { listPatchSummaries } from "@/lib/api/patches/patches";
import { handleList } from "@/lib/server/core/http/handle";
import { servedPatchSummaries } from "@/lib/server/patches/lists";

export const GET = handleList(listPatchSummaries, servedPatchSummaries);
