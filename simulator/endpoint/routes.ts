import { Hono } from "hono";
import { guard, type Guarded } from "@/simulator/access/guard";
import { noParameters, readQuery } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import type { State } from "@/simulator/state";
import { commandRoutes } from "./command-routes";
import { configurationRoutes } from "./configuration-routes";
import { deviceRoutes } from "./device-routes";
import { licenseCounter } from "./licenses";
import { postureRoutes } from "./posture/routes";
import { taskRoutes } from "./tasks/routes";

export function endpointRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();
  routes.use(guard(state));
  routes.use(async ({ var: { tenant } }, next) => {
    if (state.quirks.noEndpointLicence || tenant === state.provider.tenant) {
      throw new Refusal(403, "The account has no licence for endpoint security.");
    }
    await next();
  });

  routes.get("/licenses", ({ req, var: { tenant } }) => {
    readQuery(req, noParameters);
    return Response.json({ product_license_counter: [licenseCounter(tenant)] });
  });

  routes.route("/", deviceRoutes(state));
  routes.route("/", commandRoutes(state));
  routes.route("/", configurationRoutes(state));
  routes.route("/", taskRoutes(state));
  routes.route("/", postureRoutes(state));
  return routes;
}
