import type { StepOperation } from "@/lib/model/operations/operation-steps";
import { blockWorker } from "@/lib/server/actions/blocks";
import { actionWorker } from "@/lib/server/actions/worker";
import type { LocalWorker, Worker } from "@/lib/server/core/operations/worker";
import type { Services } from "@/lib/server/core/services";
import { deviceWorker } from "@/lib/server/devices/worker";
import { assignWorker, statusWorker } from "@/lib/server/incidents/bulk";
import { withRuleGuards } from "@/lib/server/rules/guarded-close";
import { scanWorker } from "@/lib/server/tasks/scan-worker";

export function workerFor(services: Services, operation: StepOperation): Worker | LocalWorker {
  switch (operation.kind) {
    case "setStatus":
      return withRuleGuards(
        services,
        operation,
        operation.options,
        statusWorker(services, operation, operation.options),
      );
    case "assign":
      return assignWorker(services, operation, operation.options);
    case "action":
      return actionWorker(services, operation, () => operation.options);
    case "block":
      return blockWorker(services, operation);
    case "scan":
      return scanWorker(services, operation.options);
    default:
      return deviceWorker(services, operation);
  }
}
