// How far the response to a case has got, for each of its devices and outside addresses.
import { z } from "zod";
import { missingData } from "@/lib/model/lists/list";

const deviceState = z.enum([
  "none",
  "awaitingApproval",
  "isolating",
  "isolated",
  "releasing",
  "released",
  "unknown",
]);
export type DeviceState = z.infer<typeof deviceState>;
export const deviceStateLabels: Record<DeviceState, string> = {
  none: "Not isolated",
  awaitingApproval: "Awaits approval",
  isolating: "Isolating",
  isolated: "Isolated",
  releasing: "Releasing",
  released: "Released",
  unknown: "State unknown",
};

const addressState = z.enum(["none", "awaitingApproval", "blocking", "blocked", "unknown"]);
export type AddressState = z.infer<typeof addressState>;
export const addressStateLabels: Record<AddressState, string> = {
  none: "Not blocked",
  awaitingApproval: "Awaits approval",
  blocking: "Blocking",
  blocked: "Blocked",
  unknown: "State unknown",
};

export const caseResponse = z
  .object({
    devices: z.array(
      z.object({
        key: z.string(),
        state: deviceState.describe("`released` is through Parapet, since its last incident"),
        isProtected: z.boolean().describe("The approval rule treats it like a server"),
        users: z.array(z.string()).describe("Those that its incidents name"),
      }),
    ),
    addresses: z.array(
      z.object({
        address: z.string(),
        state: addressState,
        incidents: z.array(z.string()).describe("Those that name it"),
      }),
    ),
    incomplete: z.array(missingData).describe("Why these states may be out of date"),
  })
  .meta({ id: "CaseResponse" });
export type CaseResponse = z.infer<typeof caseResponse>;
