import { listMissingPatches } from "@/lib/api/patches/patches";
import { handleList } from "@/lib/server/core/http/handle";
import { servedMissingPatches } from "@/lib/server/patches/lists";

export const GET = handleList(listMissingPatches, servedMissingPatches);
