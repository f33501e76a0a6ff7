import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";
import { exploitation, exploitedFlaw, exploitedFlaws } from "@/lib/model/exploited/exploited";

/** Worst first. */
export const criticalityLabels = {
  critical: "Critical",
  important: "Important",
  moderate: "Moderate",
  low: "Low",
  unspecified: "Unspecified",
  servicePack: "Service pack",
  nonSecurity: "Not security",
} as const;

/** Higher is worse. One that is not known comes first, so that it cannot be overlooked. */
export function criticalityRank(criticality: string): number {
  const known = Object.keys(criticalityLabels);
  return known.length - known.indexOf(criticality);
}

export const availabilityLabels = {
  toInstall: "Ready to install",
  inRepository: "In the repository",
  needsUpload: "Must be added by hand",
  awaitingRestart: "Waiting for a restart",
} as const;

const text = z.string().nullable();
const flag = z.boolean().nullable();

export const patchFacts = z.object({
  patchId: z.string(),
  name: z.string(),
  program: text,
  programVersion: text,
  vendor: text,
  criticality: z.string().describe(`${Object.keys(criticalityLabels).join(", ")}, or unknown`),
  released: isoTime.nullable(),
  forOperatingSystem: flag,
  restarts: flag.describe("Installing it restarts the device"),
  manualDownload: flag.describe("The agent cannot fetch it"),
  downloadUrl: text,
  fileName: text,
  cves: z.array(z.string()),
});
export type PatchFacts = z.infer<typeof patchFacts>;

/** The device that a row of patches or of software is about. */
export const holder = z.object({
  account: z.string(),
  deviceId: z.string(),
  hostName: z.string(),
  type: z.string(),
  platform: z.string(),
});
export type Holder = z.infer<typeof holder>;

/** All the rows of one device. */
export interface Holding<Row> {
  holder: Holder;
  /** Only the list of patches reports it. */
  patchManagement: string;
  rows: Row[];
}

export type PatchNeed = Pick<PatchFacts, "patchId" | "criticality" | "released"> & {
  availability: string;
};

const patchManagement = z
  .string()
  .describe("Its state on the device, in the words of a protection state, such as `disabled`");

/** Whether the vendor is known not to be patching the device. */
export function cannotBePatched(patchManagement: string): boolean {
  return patchManagement !== "enabled" && !patchManagement.startsWith("unknown");
}

const accepted = z
  .boolean()
  .describe("The account has accepted the risk for now. A patch is, too, if all its CVEs are");

export const missingPatch = z
  .object({
    id: z.string(),
    ...holder.shape,
    ...patchFacts.shape,
    availability: z.string(),
    patchManagement,
    accepted,
    ...exploitedFlaws.shape,
  })
  .meta({ id: "MissingPatch" });
export type MissingPatch = z.infer<typeof missingPatch>;

export const patchSummary = z
  .object({ account: z.string(), id: z.string(), ...patchFacts.shape, devices: z.number() })
  .extend({ ...exploitedFlaws.shape, accepted })
  .meta({ id: "Patch" });
export type PatchSummary = z.infer<typeof patchSummary>;

export const unpatchedDevice = holder
  .extend({
    id: z.string(),
    patches: z.number(),
    critical: z.number(),
    patchManagement,
    oldest: isoTime.nullable().describe("When the oldest patch that it lacks was released"),
    ...exploitedFlaws.shape,
  })
  .meta({ id: "UnpatchedDevice" });
export type UnpatchedDevice = z.infer<typeof unpatchedDevice>;

export const openCve = z
  .object({
    account: z.string(),
    id: z.string(),
    criticality: z.string().describe("Of the most critical patch that fixes it"),
    released: isoTime.nullable().describe("Of the first patch that fixes it"),
    patches: z.number(),
    devices: z.number(),
    ...exploitation.shape,
    accepted,
  })
  .meta({ id: "Cve" });
export type OpenCve = z.infer<typeof openCve>;

export const fleetCve = z
  .object({
    ...openCve.pick({ id: true, criticality: true, released: true, patches: true, devices: true })
      .shape,
    account: z.null().describe("The row sums `accounts`"),
    accounts: z.array(z.string()),
    acceptedIn: z.array(z.string()).describe("Those of `accounts` that have accepted the risk"),
    products: z.array(z.string()).describe("The programs of the patches that fix it"),
    ...exploitation.shape,
    listing: exploitedFlaw.nullable().describe("Its entry in CISA's list"),
  })
  .meta({ id: "FleetCve" });
export type FleetCve = z.infer<typeof fleetCve>;
