import { Hono } from "hono";
import type { Guarded } from "@/simulator/access/guard";
import { filterOf, quoted, readFiltered } from "@/simulator/endpoint/filter";
import { pageOf } from "@/simulator/endpoint/list-page";
import { paging } from "@/simulator/endpoint/list-parameters";
import type { Holding } from "@/simulator/endpoint/posture/inventory";
import { holderFields } from "@/simulator/endpoint/wire";
import type { Fields } from "@/simulator/incidents/records";
import type { State } from "@/simulator/state";

const softwareQuery = paging.extend({
  $filter: filterOf<Holding<Fields>>([
    quoted(4001, "Eq", ({ device }) => device.members.host_name),
  ]),
});

function softwareRecord({ device, item }: Holding<Fields>): Fields {
  const { members } = device;
  return {
    ...holderFields(device),
    description: members.description,
    ip_address: members.ip_address,
    domain: members.domain,
    operating_system: members.operating_system,
    ...item,
  };
}

export function softwareRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();
  routes.get("/softwareinventory", ({ req, var: { tenant } }) => {
    const query = readFiltered(req, softwareQuery);
    return pageOf(query, state.quirks, tenant.posture.software.rows(query.$filter), softwareRecord);
  });
  return routes;
}
