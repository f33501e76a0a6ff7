import { listAcceptedRisks } from "@/lib/api/risk/fixes";
import { handleList } from "@/lib/server/core/http/handle";
import { servedAcceptedRisks } from "@/lib/server/patches/accepted-risks";

export const GET = handleList(listAcceptedRisks, servedAcceptedRisks);
