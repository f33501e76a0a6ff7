import type { Device, ScanOutcome } from "@/simulator/endpoint/records";
import type { State, Tenant } from "@/simulator/state";
import { isoTime } from "@/simulator/world/time";
import { composeTask, defaultWindow, scheduleOf } from "./compose";
import { durationMs } from "./duration";
import { delivery, runStatus, scheduleTypes, taskTypes } from "./records";
import type { Job, Run, Task } from "./records";
import type { ScanRequest } from "./scan-request";
import { scanSettings } from "./settings";
import { pendingStatus } from "./wire";

interface Pace {
  createdAt: number;
  /** The devices start one after another, spread over this time. */
  spreadMs: number;
  takesMs: number;
}

const clean: ScanOutcome = { status: runStatus.succeeded, findings: [] };

export function startScan(
  { tasks: { random } }: State,
  tenant: Tenant,
  request: Omit<ScanRequest, "device_ids">,
  devices: Device[],
  { createdAt, spreadMs, takesMs }: Pace,
): Task {
  const window = request.execution_window_expiration ?? defaultWindow;
  const expiresAt = createdAt + durationMs(window);
  const running = devices.map((device, index): Run => ({
    device,
    status: pendingStatus(device.members),
    dueAt: createdAt + Math.round((spreadMs * (index + 0.5)) / devices.length),
    takesMs,
    expiresAt,
    outcome: device.scanOutcome ?? clean,
  }));
  const date = isoTime(createdAt);
  const statuses = running.map(({ status }) => status);
  const job: Job = { id: random.uuid(), date, statuses, results: [], running };
  const task = composeTask(tenant, {
    id: random.uuid(),
    name: request.task_name,
    description: request.task_description ?? "",
    type: taskTypes.scan,
    deliveryState: devices.length > 0 ? delivery.published : delivery.finished,
    schedule: scheduleOf(scheduleTypes.now, date, { execution_window_expiration: window }),
    settings: scanSettings(request),
    recipients: { devices: devices.map(({ id }) => id) },
    jobs: [job],
  });
  tenant.tasks.set(task.id, task);
  return task;
}
