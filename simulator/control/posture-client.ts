import { z } from "zod";
import type { DeviceRef } from "./device-client";
import { members as wireItem, recordRef } from "./messages";
import { TaskControl } from "./task-client";
import type { Fields } from "./transport";

type Added = z.infer<typeof recordRef>;

/** The part of `SimulatorControl` that is about events, risk, patches and software. */
export class PostureControl extends TaskControl {
  /** The response's `id` is the event's `id`, or its `event_id` as a string. */
  async addEvent({ account, id }: DeviceRef, type: number, members?: Fields): Promise<Added> {
    const input = { account, id, type, members };
    const [event] = await this.ask("add-events", z.tuple([recordRef]), input);
    return event;
  }

  addEvents(
    { account, id }: DeviceRef,
    type: number,
    count: number,
    members?: Fields,
  ): Promise<Added[]> {
    return this.ask("add-events", z.array(recordRef), { account, id, type, count, members });
  }

  /** The response's `id` is the `patch_id`. */
  addPatch({ account, id }: DeviceRef, members?: Fields): Promise<Added> {
    return this.ask("add-patch", recordRef, { account, id, members });
  }

  removePatch({ account, id }: DeviceRef, patchId: string): Promise<void> {
    return this.tell("remove-patch", { account, id, patchId });
  }

  addSoftware({ account, id }: DeviceRef, members?: Fields): Promise<void> {
    return this.tell("add-software", { account, id, members });
  }

  removeSoftware({ account, id }: DeviceRef, name: string): Promise<void> {
    return this.tell("remove-software", { account, id, name });
  }

  /** Exactly these factors, whatever the device's state and platform. */
  setFactors({ account, id }: DeviceRef, codes: number[]): Promise<void> {
    return this.tell("set-factors", { account, id, codes });
  }

  /** Of one account, by default the first. */
  riskSettings(account?: string): Promise<Fields[]> {
    return this.ask("risk-settings", z.array(wireItem), { account });
  }

  changeRiskSetting(factor: number, members: Fields, account?: string): Promise<void> {
    return this.tell("change-risk-setting", { factor, members, account });
  }
}
