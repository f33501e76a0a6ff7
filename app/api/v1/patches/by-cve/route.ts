import { listCves } from "@/lib/api/patches/patches";
import { handleList } from "@/lib/server/core/http/handle";
import { servedCves } from "@/lib/server/patches/lists";

export const GET = handleList(listCves, servedCves);
