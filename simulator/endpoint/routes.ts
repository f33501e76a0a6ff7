import { Hono } from "hono";
import { guard, type Guarded } from "@/simulator/access/guard";
import { noParameters, readQuery } from "@/simulator/http/input";
import type { State } from "@/simulator/state";

const licenses = 250;

export function endpointRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();
  routes.use(guard(state));

  routes.get("/licenses", ({ req, var: { tenant } }) => {
    readQuery(req, noParameters);
    const product = {
      product_id: 1,
      license_type: 1,
      expiration_date: `${new Date().getUTCFullYear() + 1}-06-30T00:00:00Z`,
    };
    const counter = {
      ...product,
      product_name: "Endpoint Protection, Detection and Response",
      assigned_licenses: tenant.fleet.hosts.length,
      unassigned_licenses: licenses - tenant.fleet.hosts.length,
      without_license_devices: 0,
      license_items: [{ ...product, amount: licenses }],
    };
    return Response.json({ product_license_counter: [counter] });
  });

  return routes;
}
