import { listCases } from "@/lib/api/cases/case-list";
import { servedCases } from "@/lib/server/cases/list";
import { handleList } from "@/lib/server/core/http/handle";

export const GET = handleList(listCases, servedCases);
