import { z } from "zod";
import { configurationSummary, deviceSummary, namedDevice, recordRef } from "./messages";
import { MfaControl } from "./mfa-client";
import type { Fields } from "./transport";

export interface DeviceRef {
  account: string;
  id: string;
}

interface DeviceOptions {
  omit?: string[];
  offline?: boolean;
  protection?: Fields;
}

/** The part of `SimulatorControl` that is about the endpoint service. */
export class DeviceControl extends MfaControl {
  addDevice(members?: Fields, options: DeviceOptions = {}): Promise<DeviceRef> {
    return this.ask("add-device", recordRef, { members, ...options });
  }

  addDevices(count: number, members?: Fields): Promise<z.infer<typeof namedDevice>[]> {
    return this.ask("add-devices", z.array(namedDevice), { count, members });
  }

  changeDevice({ account, id }: DeviceRef, members: Fields, protection?: Fields): Promise<void> {
    return this.tell("change-device", { account, id, members, protection });
  }

  setOnline({ account, id }: DeviceRef, online: boolean): Promise<void> {
    return this.tell("set-online", { account, id, online });
  }

  removeDevice({ account, id }: DeviceRef): Promise<void> {
    return this.tell("remove-device", { account, id });
  }

  /** Of one account, by default the first. */
  devices(account?: string): Promise<z.infer<typeof deviceSummary>[]> {
    return this.ask("devices", z.array(deviceSummary), { account });
  }

  addUnmanagedDevice(members?: Fields): Promise<DeviceRef> {
    return this.ask("add-unmanaged-device", recordRef, { members });
  }

  /** Of one account, by default the first. */
  configurations(account?: string): Promise<z.infer<typeof configurationSummary>[]> {
    return this.ask("configurations", z.array(configurationSummary), { account });
  }
}
