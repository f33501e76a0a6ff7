import { z } from "zod";
import { flag, momentInTime, targets } from "@/lib/api/inputs";
import { listRoute } from "@/lib/api/list-route";
import { route } from "@/lib/api/route";
import { device, deviceDetail } from "@/lib/model/devices/device";
import { deviceList } from "@/lib/model/devices/device-list";
import { deviceImpact, hostMatches } from "@/lib/model/devices/device-operations";
import { missingData, recordKey } from "@/lib/model/lists/list";

export const listDevices = listRoute({
  path: "/devices",
  summary: "List devices from the mirror, with their protection",
  permission: "devices:read",
  list: deviceList,
  item: device,
});

export const getDevice = route({
  method: "GET",
  path: "/accounts/{account}/devices/{id}",
  summary: "Read a device and its BIOS from the vendor, or from the mirror if that fails",
  permission: "devices:read",
  query: z.object({
    live: flag.default(true).describe("With `false`, the mirror answers at once, with no BIOS"),
  }),
  response: deviceDetail,
});

export const matchDevices = route({
  method: "POST",
  path: "/devices/match",
  summary: "Find the devices that a pasted list, a text file or an xlsx workbook names",
  permission: "devices:read",
  readsOnly: true,
  query: z.object({
    account: z.string().optional(),
    sheet: z.coerce.number().int().min(1).optional().describe("Of `sheets`, counting from 1"),
    column: z.coerce.number().int().min(1).optional().describe("Of a table, counting from 1"),
  }),
  upload: true,
  body: z.custom<Uint8Array<ArrayBuffer>>(),
  response: hostMatches.extend({ incomplete: z.array(missingData) }),
});

export const previewDevices = route({
  method: "POST",
  path: "/devices/impact",
  summary: "What to know of these devices before acting on them",
  permission: "devices:read",
  readsOnly: true,
  body: z.strictObject({ targets }),
  response: z.object({
    items: z.array(deviceImpact),
    missing: z.array(recordKey),
    incomplete: z.array(missingData),
  }),
});

export const extendIsolation = route({
  method: "PATCH",
  path: "/accounts/{account}/devices/{id}/isolation",
  summary: "Move the end of an isolation that was made through Parapet",
  permission: "operations:request",
  audit: "isolation.extended",
  body: z.strictObject({ until: momentInTime }),
  response: device,
});
