import { z } from "zod";
import { findDevice } from "@/simulator/endpoint/device-routes";
import { eventTypes } from "@/simulator/endpoint/events/log";
import type { Inventory } from "@/simulator/endpoint/posture/inventory";
import type { Device } from "@/simulator/endpoint/records";
import { factorCodes } from "@/simulator/endpoint/risk/factors";
import { editSetting } from "@/simulator/endpoint/risk/settings";
import { Refusal } from "@/simulator/http/refusal";
import type { Tenant } from "@/simulator/state";
import { addEvent, addPatch, addSoftware } from "./added-posture";
import { command, tenantOf, type ControlCommand } from "./command";
import { accountChoice, chosen } from "./device-commands";
import { members, recordRef } from "./messages";

const deviceRef = recordRef.strict();
const newRecord = deviceRef.extend({ members: members.default({}) });
const factor = z.literal(factorCodes);

const newEvents = newRecord.extend({
  type: z.literal(Object.values(eventTypes)),
  count: z.int().min(0).max(200_000).default(1),
});

function onDevice<Input extends z.infer<typeof deviceRef>>(
  schema: z.ZodType<Input>,
  run: (tenant: Tenant, device: Device, input: Input) => unknown,
): ControlCommand {
  return command(schema, (state, input) => {
    const tenant = tenantOf(state, input.account);
    return run(tenant, findDevice(tenant, input.id), input);
  });
}

function remove<Item>(from: Inventory<Item>, device: Device, meant: (item: Item) => boolean): void {
  const items = from.of(device);
  if (!items.some(meant)) throw new Refusal(404, "The device has no such patch or program.");
  from.set(
    device,
    items.filter((item) => !meant(item)),
  );
}

export const postureCommands: Record<string, ControlCommand> = {
  "add-events": onDevice(newEvents, (tenant, device, input) =>
    Array.from({ length: input.count }, () => ({
      account: input.account,
      id: addEvent(tenant, device, input.type, input.members),
    })),
  ),

  "add-patch": onDevice(newRecord, (tenant, device, input) => ({
    account: input.account,
    id: addPatch(tenant, device, input.members),
  })),

  "remove-patch": onDevice(deviceRef.extend({ patchId: z.string() }), (tenant, device, input) =>
    remove(tenant.posture.patches, device, (patch) => patch.members.patch_id === input.patchId),
  ),

  "add-software": onDevice(newRecord, (tenant, device, input) =>
    addSoftware(tenant, device, input.members),
  ),

  "remove-software": onDevice(deviceRef.extend({ name: z.string() }), (tenant, device, input) =>
    remove(tenant.posture.software, device, ({ name }) => name === input.name),
  ),

  "set-factors": onDevice(deviceRef.extend({ codes: z.array(factor) }), (_, device, { codes }) => {
    device.givenFactors = codes;
  }),

  "risk-settings": command(accountChoice, (state, { account }) => [
    ...chosen(state, account).posture.riskSettings.values(),
  ]),

  "change-risk-setting": command(accountChoice.extend({ factor, members }), (state, input) =>
    editSetting(chosen(state, input.account).posture.riskSettings, input.factor, input.members),
  ),
};
