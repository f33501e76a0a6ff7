import { Hono } from "hono";
import { z } from "zod";
import type { Guarded } from "@/simulator/access/guard";
import { noParameters, readQuery } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import type { State, Tenant } from "@/simulator/state";
import { biosOf } from "./bios";
import { deviceFields, protectionFields, unmanagedFields } from "./fields";
import { listPage } from "./list-page";
import { listParameters } from "./list-parameters";
import type { Device } from "./records";
import { deviceRecord, protectionRecord } from "./wire";

const deviceQuery = listParameters(deviceFields).extend({
  $config: z.enum(["true", "false"]).default("true"),
});
const protectionQuery = listParameters(protectionFields);
const unmanagedQuery = listParameters(unmanagedFields);

export function findDevice(tenant: Tenant, id: string): Device {
  const device = tenant.devices.get(id);
  if (!device) throw new Refusal(404, "No such device.");
  return device;
}

export function deviceRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();

  routes.get("/devices", ({ req, var: { tenant } }) => {
    const query = readQuery(req, deviceQuery);
    const now = Date.now();
    return listPage(query, state.quirks, {
      rows: [...tenant.devices.values()],
      searched: ({ members }) => [
        members.host_name,
        members.description,
        members.ip_address,
        members.logged_on_users_list,
      ],
      present: (device) => deviceRecord(device, now, query.$config === "true"),
      deviceId: ({ members }) => members.device_id,
    });
  });

  routes.get("/devicesprotectionstatus", ({ req, var: { tenant } }) => {
    const now = Date.now();
    return listPage(readQuery(req, protectionQuery), state.quirks, {
      rows: [...tenant.devices.values()],
      searched: ({ members }) => [members.host_name],
      present: (device) => protectionRecord(device, now),
      deviceId: ({ members }) => members.device_id,
    });
  });

  routes.get("/unmanageddevices", ({ req, var: { tenant } }) =>
    listPage(readQuery(req, unmanagedQuery), state.quirks, {
      rows: [...tenant.unmanaged.values()],
      searched: (members) => [members.host_name, members.description, members.ip_address],
      present: (members) => members,
    }),
  );

  routes.get("/devices/:id/hardwareinventory", ({ req, var: { tenant } }) => {
    readQuery(req, noParameters);
    return Response.json({ bios: biosOf(findDevice(tenant, req.param("id"))) });
  });

  return routes;
}
