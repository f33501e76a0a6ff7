import { z } from "zod";
import { DeviceControl, type DeviceRef } from "./device-client";
import { addedTask, receivedScan } from "./messages";
import type { Fields } from "./transport";

export interface TaskRef {
  account: string;
  id: string;
}

export interface NewJob {
  id?: string;
  date?: string;
  statuses?: Fields[];
  results?: Fields[];
}

/** The part of `SimulatorControl` that is about tasks and scans. */
export class TaskControl extends DeviceControl {
  addTask(
    members?: Fields,
    options: { details?: Fields; jobs?: NewJob[] } = {},
  ): Promise<TaskRef & { jobIds: string[] }> {
    return this.ask("add-task", addedTask, { members, ...options });
  }

  /** The immediate scans of one account, by default the first. The oldest comes first. */
  scans(account?: string): Promise<z.infer<typeof receivedScan>[]> {
    return this.ask("scans", z.array(receivedScan), { account });
  }

  setScanOutcome(
    { account, id }: DeviceRef,
    outcome: { status?: number; detections?: number },
  ): Promise<void> {
    return this.tell("set-scan-outcome", { account, id, ...outcome });
  }
}
