import { z } from "zod";
import { addressField, defineList, isoTime, yesOrNo } from "@/lib/model/lists/list";

export const unmanagedStatusLabels = {
  discovered: "Discovered",
  installing: "Installing",
  error: "Installation failed",
  undefined: "Not reported",
} as const;

export const unmanagedDevice = z
  .object({
    account: z.string(),
    id: z.string(),
    hostName: z.string().nullable(),
    description: z.string().nullable(),
    ipAddress: z.string().nullable(),
    macAddress: z.string().nullable(),
    vendor: z.string().nullable().describe("Of its network adapter"),
    discoveredBy: z.string().nullable(),
    lastSeen: isoTime.nullable(),
    visible: z.boolean().describe("False if someone has hidden it in the vendor's console"),
    status: z.string(),
    installationError: z.string().nullable().describe("In words"),
  })
  .meta({ id: "UnmanagedDevice" });
export type UnmanagedDevice = z.infer<typeof unmanagedDevice>;

export const unmanagedList = defineList({
  name: "unmanaged-devices",
  syncsSlowly: true,
  noun: { one: "unmanaged device", many: "unmanaged devices" },
  fields: {
    status: {
      label: "Status",
      kind: "choice",
      choices: { ...unmanagedStatusLabels, unknown: "Unknown" },
    },
    visible: { label: "Visible", ...yesOrNo },
    discoverer: { label: "Discovered by", kind: "text", facet: true },
    host: { label: "Host", kind: "text" },
    address: { ...addressField, label: "IP address" },
    id: { label: "Device id", kind: "text" },
  },
  sorts: ["lastSeen", "hostName", "status", "discoveredBy"],
  defaultSort: "-lastSeen",
});

/** One that the upstream does not call hidden counts as visible. */
export const visibleUnmanagedQuery = "-visible:false";
