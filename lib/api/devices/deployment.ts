// Getting the agent onto devices: which lack it, and what there is to install.
import { z } from "zod";
import { flag } from "@/lib/api/inputs";
import { listRoute } from "@/lib/api/list-route";
import { route } from "@/lib/api/route";
import { configuration, installerPlatform, licence } from "@/lib/model/devices/deployment";
import { unmanagedDevice, unmanagedList } from "@/lib/model/devices/unmanaged-device";
import { missingData } from "@/lib/model/lists/list";

export const listUnmanagedDevices = listRoute({
  path: "/unmanaged-devices",
  summary: "List devices that were discovered and have no agent",
  permission: "devices:read",
  list: unmanagedList,
  item: unmanagedDevice,
});

export const listLicences = route({
  method: "GET",
  path: "/accounts/{account}/licenses",
  summary: "Read an account's licences from the vendor",
  permission: "devices:read",
  response: z.object({ items: z.array(licence), incomplete: z.array(missingData) }),
});

export const listConfigurations = route({
  method: "GET",
  path: "/accounts/{account}/configurations",
  summary: "Read an account's managed configurations of all four types from the vendor",
  permission: "devices:read",
  response: z.object({ items: z.array(configuration), incomplete: z.array(missingData) }),
});

export const getInstaller = route({
  method: "GET",
  path: "/accounts/{account}/installer",
  summary: "Get the address of an installer, which adds whatever runs it to the account",
  permission: "devices:deploy",
  readsOnly: false,
  query: z.object({
    platform: installerPlatform,
    configuration: z.string().max(256),
    activeDirectory: flag.default(false),
  }),
  response: z.object({ url: z.string() }),
});
