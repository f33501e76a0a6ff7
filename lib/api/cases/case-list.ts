// Apart from the other routes of cases, because the navigation of every page loads it.
import { caseList } from "@/lib/model/cases/case-list";
import { caseSummary } from "@/lib/model/cases/case-summary";
import { listRoute } from "@/lib/api/list-route";

export const listCases = listRoute({
  path: "/cases",
  summary: "List cases",
  permission: "incidents:read",
  list: caseList,
  item: caseSummary,
});
