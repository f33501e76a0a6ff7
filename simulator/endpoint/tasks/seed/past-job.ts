import type { Device } from "@/simulator/endpoint/records";
import { patches, withdrawnPatch } from "@/simulator/endpoint/tasks/catalogue";
import { patchResult, patchResults, defaultResult } from "@/simulator/endpoint/tasks/results";
import { runStatus, taskTypes, type Job } from "@/simulator/endpoint/tasks/records";
import { pendingStatus, resultRecord } from "@/simulator/endpoint/tasks/wire";
import type { Fields } from "@/simulator/incidents/records";
import type { Random } from "@/simulator/world/random";
import { hour, isoTime, minute } from "@/simulator/world/time";
import type { Plan } from "./plans";

export const pastLimits = {
  execution_timeout: "01:00:00",
  execution_window_expiration: "02:00:00",
};

/** Within these limits, a job has ended this long after it began. */
export const maxJobMs = 3 * hour;

const { installed, waitingForReboot, alreadyInstalled, downloadError, installError } = patchResults;

function endingOf(random: Random, plan: Plan, device: Device, at: number): number {
  if (plan.cancelled && random.chance(0.6)) return runStatus.cancelled;
  if (!device.online && device.connectedAt < at) return runStatus.expired;
  const roll = random.fraction();
  if (roll < 0.04) return runStatus.failed;
  if (roll < 0.07) return runStatus.expired;
  return roll < 0.09 ? runStatus.timedOut : runStatus.succeeded;
}

function resultsOf(random: Random, plan: Plan, device: Device, status: Fields): Fields[] {
  const [failed, date] = [status.status === runStatus.failed, status.finish_time];
  if (!failed && status.status !== runStatus.succeeded) return [];
  if (plan.type === taskTypes.uninstall) {
    const result = failed ? patchResults.uninstallError : patchResults.uninstalled;
    return [patchResult(withdrawnPatch, result, date)];
  }
  if (plan.type === taskTypes.install) {
    const results = failed
      ? [downloadError, installError]
      : [installed, installed, installed, waitingForReboot, alreadyInstalled];
    return patches[plan.platform ?? "windows"]
      .filter(() => failed || random.chance(0.7))
      .map((patch) => patchResult(patch, random.pick(results), date));
  }
  const share = plan.type === taskTypes.disinfection ? 0.5 : 0.06;
  if (failed || !random.chance(share)) return [];
  return [defaultResult(random, plan.type, device.members, date)];
}

export function pastJob(random: Random, plan: Plan, devices: Device[], at: number): Job {
  const job: Job = { id: random.uuid(), date: isoTime(at), statuses: [], results: [], running: [] };
  for (const device of devices) {
    const ending = endingOf(random, plan, device, at);
    const status: Fields = { ...pendingStatus(device.members), status: ending };
    if (ending !== runStatus.expired) {
      const start = at + random.integer(0, 20 * minute);
      const takesMs = ending === runStatus.timedOut ? hour : random.integer(minute, 40 * minute);
      status.start_time = isoTime(start);
      status.finish_time = isoTime(start + takesMs);
    }
    const findings = resultsOf(random, plan, device, status);
    job.statuses.push({ ...status, affected_items: findings.length });
    job.results.push(...findings.map((result) => resultRecord(status, result)));
  }
  return job;
}
