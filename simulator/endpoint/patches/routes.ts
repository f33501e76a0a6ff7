import { Hono } from "hono";
import type { Guarded } from "@/simulator/access/guard";
import { filterOf, matching, oneOf, quoted, readFiltered } from "@/simulator/endpoint/filter";
import { pageOf } from "@/simulator/endpoint/list-page";
import { paging } from "@/simulator/endpoint/list-parameters";
import type { Holding } from "@/simulator/endpoint/posture/inventory";
import { holderFields } from "@/simulator/endpoint/wire";
import type { Fields } from "@/simulator/incidents/records";
import type { State } from "@/simulator/state";
import { criticalities, type Patch } from "./records";

const enabled = 1;

function fixes({ members: { patch_cve_ids: ids } }: Patch, cve: string): boolean {
  return Array.isArray(ids) && ids.includes(cve);
}

const patchQuery = paging.extend({
  $filter: filterOf<Holding<Patch>>([
    oneOf(26018, [0, 1], ({ item }) => item.members.patch_type),
    oneOf(26003, Object.values(criticalities), ({ item }) => item.members.patch_criticality),
    quoted(4001, "Eq", ({ device }) => device.members.host_name),
    quoted(26004, "Contains", ({ item }) => item.members.program_name),
    quoted(26006, "Contains", ({ item }) => item.members.patch_name),
    matching(String.raw`26008 Eq (CVE-\d{4}-\d+)`, (cve) => (row) => fixes(row.item, cve)),
  ]),
});

function patchRecord({ device, item }: Holding<Patch>): Fields {
  const { members } = device;
  return {
    account_id: members.account_id,
    ...holderFields(device),
    patch_management_status: members.patch_management_status ?? enabled,
    isolation_state: members.isolation_state,
    license_status: members.license_status,
    ...item.members,
  };
}

export function patchRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();
  routes.get("/patchavailability", ({ req, var: { tenant } }) => {
    const query = readFiltered(req, patchQuery);
    return pageOf(query, state.quirks, tenant.posture.patches.rows(query.$filter), patchRecord);
  });
  return routes;
}
