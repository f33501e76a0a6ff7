import { Hono } from "hono";
import { z } from "zod";
import type { Guarded } from "@/simulator/access/guard";
import { readBody } from "@/simulator/http/input";
import type { State, Tenant } from "@/simulator/state";
import { minute } from "@/simulator/world/time";
import { isolate, leftOutField, reboot, release, startMove, targetsOf } from "./commands";
import type { Device } from "./records";

const countdownMinutes = { 1: 0, 2: 15, 3: 30, 4: 60, 5: 120, 6: 240, 7: 480 };

export const deviceIds = z.strictObject({ device_ids: z.array(z.string().min(1)).min(1) });

const isolationRequest = deviceIds.extend({
  exclusion_programs: z.array(z.string().min(1)).optional(),
  customized_message: z.string().optional(),
  hide_customized_alert: z.boolean().optional(),
});

const actionRequest = deviceIds.extend({
  action_type: z.literal(1),
  count_down_type: z.literal([1, 2, 3, 4, 5, 6, 7]),
});

export function commandRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();

  function send(tenant: Tenant, ids: string[], act: (device: Device) => void): Response {
    const targets = targetsOf(state, tenant, ids);
    targets.forEach(act);
    return Response.json({
      processed_device_ids: targets.map(({ id }) => id),
      ...leftOutField(state, ids, targets),
    });
  }

  routes.post("/devices/isolation", async ({ req, var: { tenant } }) => {
    const body = await readBody(req, isolationRequest);
    return send(tenant, body.device_ids, (device) => startMove(state, device, isolate));
  });

  routes.post("/devices/noisolation", async ({ req, var: { tenant } }) => {
    const body = await readBody(req, deviceIds);
    return send(tenant, body.device_ids, (device) => startMove(state, device, release));
  });

  routes.post("/devices/action", async ({ req, var: { tenant } }) => {
    const body = await readBody(req, actionRequest);
    const delayMs = countdownMinutes[body.count_down_type] * minute;
    return send(tenant, body.device_ids, (device) => reboot(state, device, delayMs));
  });

  return routes;
}
