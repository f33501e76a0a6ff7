import { Hono } from "hono";
import type { Guarded } from "@/simulator/access/guard";
import type { Quirks } from "@/simulator/control/quirks";
import { eventRoutes } from "@/simulator/endpoint/events/routes";
import { patchRoutes } from "@/simulator/endpoint/patches/routes";
import { riskRoutes } from "@/simulator/endpoint/risk/routes";
import { softwareRoutes } from "@/simulator/endpoint/software/routes";
import { Refusal } from "@/simulator/http/refusal";
import type { State } from "@/simulator/state";

const products: [string, Quirks["unlicensed"][number]][] = [
  ["/securityoverview/*", "events"],
  ["/securityeventcounters/*", "events"],
  ["/securityevents/*", "events"],
  ["/riskassessment/*", "risk"],
  ["/patchavailability", "patches"],
  ["/softwareinventory", "software"],
];

export function postureRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();
  for (const [path, product] of products) {
    routes.use(path, async (_, next) => {
      if (state.quirks.unlicensed.includes(product)) {
        throw new Refusal(403, `The account's licence does not cover ${product}.`);
      }
      await next();
    });
  }
  routes.route("/", eventRoutes(state));
  routes.route("/riskassessment", riskRoutes(state));
  routes.route("/", patchRoutes(state));
  routes.route("/", softwareRoutes(state));
  return routes;
}
