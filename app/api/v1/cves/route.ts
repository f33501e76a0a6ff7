import { listFleetCves } from "@/lib/api/patches/patches";
import { handleList } from "@/lib/server/core/http/handle";
import { servedFleetCves } from "@/lib/server/patches/lists";

export const GET = handleList(listFleetCves, servedFleetCves);
