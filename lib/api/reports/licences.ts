import { licenceList, listedLicence } from "@/lib/model/reports/licence-list";
import { listRoute } from "@/lib/api/list-route";

export const listAllLicences = listRoute({
  path: "/licenses",
  summary: "List the licences of all accounts, from the mirror",
  permission: "devices:read",
  list: licenceList,
  item: listedLicence,
});
