import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";

export const licenceTypeLabels = {
  release: "Release",
  trial: "Trial",
  beta: "Beta",
  notForResale: "Not for resale",
} as const;

const count = z.number().nullable();

export const licence = z
  .object({
    product: z.string(),
    type: z.string(),
    assigned: count,
    unassigned: count,
    devicesWithout: count.describe("Devices that have no licence"),
    expires: isoTime.nullable().describe("When the last of them ends"),
    contracts: z.array(z.object({ type: z.string(), amount: count, expires: isoTime.nullable() })),
  })
  .meta({ id: "Licence" });
export type Licence = z.infer<typeof licence>;

export const configurationType = z.enum(["deployment", "workstationsAndServers", "android", "ios"]);
export type ConfigurationType = z.infer<typeof configurationType>;
export const configurationTypeLabels: Record<ConfigurationType, string> = {
  deployment: "Deployment",
  workstationsAndServers: "Workstations and servers",
  android: "Android",
  ios: "iOS",
};

export const configuration = z
  .object({
    id: z.string(),
    type: configurationType.describe("Only `workstationsAndServers` can be assigned"),
    name: z.string(),
    description: z.string().nullable(),
    isDefault: z.boolean(),
    devices: count.describe(
      "Null for deployment settings, which devices do not name, or until devices are read",
    ),
  })
  .meta({ id: "Configuration" });
export type Configuration = z.infer<typeof configuration>;

export const installerPlatform = z.enum(["windows", "linux", "macos", "android", "ios"]);
export type InstallerPlatform = z.infer<typeof installerPlatform>;
