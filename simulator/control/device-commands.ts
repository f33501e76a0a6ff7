import { z } from "zod";
import { setOnline } from "@/simulator/endpoint/commands";
import { findDevice } from "@/simulator/endpoint/device-routes";
import { advanceScans } from "@/simulator/endpoint/tasks/progress";
import { Refusal } from "@/simulator/http/refusal";
import type { State, Tenant } from "@/simulator/state";
import { addDevice, addDevices, addUnmanagedDevice, changeDevice } from "./added-devices";
import { command, tenantOf, type ControlCommand } from "./command";
import { members, recordRef } from "./messages";

const deviceRef = recordRef.strict();
export const accountChoice = z.strictObject({ account: z.string().optional() });
const newRecord = z.strictObject({ members: members.default({}) });

const newDevice = newRecord.extend({
  omit: z.array(z.string()).optional(),
  offline: z.boolean().optional(),
  protection: members.optional(),
});

const change = deviceRef.extend({ members, protection: members.optional() });

export function chosen(state: State, account: string | undefined): Tenant {
  return account === undefined ? state.tenants[0] : tenantOf(state, account);
}

export const deviceCommands: Record<string, ControlCommand> = {
  "add-device": command(newDevice, addDevice),

  "add-devices": command(newRecord.extend({ count: z.int().min(0).max(200_000) }), addDevices),

  "add-unmanaged-device": command(newRecord, addUnmanagedDevice),

  "change-device": command(change, (state, input) => {
    const tenant = tenantOf(state, input.account);
    changeDevice(tenant, findDevice(tenant, input.id), input.members, input.protection);
  }),

  "set-online": command(deviceRef.extend({ online: z.boolean() }), (state, input) => {
    advanceScans(state, Date.now());
    setOnline(state, findDevice(tenantOf(state, input.account), input.id), input.online);
  }),

  "remove-device": command(deviceRef, (state, { account, id }) => {
    const { devices, unmanaged, posture } = tenantOf(state, account);
    const device = devices.get(id);
    if (device) for (const held of [posture.patches, posture.software]) held.set(device, []);
    if (!devices.delete(id) && !unmanaged.delete(id)) throw new Refusal(404, "No such device.");
  }),

  devices: command(accountChoice, (state, choice) => {
    const { account, devices } = chosen(state, choice.account);
    return [...devices.values()].map((device) => ({
      account: account.accountId,
      id: device.id,
      hostName: device.members.host_name,
      isolationState: device.members.isolation_state,
      reboots: device.reboots,
      configurationId: device.members.security_configuration_id,
    }));
  }),

  configurations: command(accountChoice, (state, { account }) =>
    chosen(state, account).configurations.map(({ id, type, name }) => ({ id, type, name })),
  ),
};
