import { limits } from "@/lib/model/limits";
import type { OptionsOf } from "@/lib/model/operations/operation";
import { MINUTE } from "@/lib/model/time/time";
import type { Worker } from "@/lib/server/core/operations/worker";
import type { Services } from "@/lib/server/core/services";
import { leftOut } from "@/lib/server/devices/worker";
import { storedTask, readTaskDetails } from "./detail";

export function scanWorker(services: Services, options: OptionsOf<"scan">): Worker {
  const { upstreams, now } = services;
  return {
    // One call, so that each account gets one task.
    batchSize: limits.operationTargets,
    async send(account, targets) {
      const untilNextRun = options.notAfter ? Date.parse(options.notAfter) - now() : Infinity;
      const windowMs = Math.max(MINUTE, Math.min(options.windowMinutes * MINUTE, untilNextRun));
      const { tasks } = await upstreams.of(account);
      const { taskId, processed } = await tasks.scan(
        targets.map(({ id }) => id),
        options,
        windowMs,
      );
      return ({ id }) => (processed(id) ? { outcome: "sent", detail: null, taskId } : leftOut);
    },
    async confirm(account, targets, live) {
      const id = targets.find(({ taskId }) => taskId !== null)?.taskId;
      const task =
        id &&
        ((await storedTask(services, account, id)) ??
          (live && (await readTaskDetails(services, { account, type: "scan", id }))));
      return ({ taskId }) =>
        task && taskId === id ? { outcome: "confirmed", detail: null } : undefined;
    },
  };
}
