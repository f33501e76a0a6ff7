import type { OperationRequest } from "@/lib/api/operations";
import { isOnDevices } from "@/lib/model/operations/operation";
import type { StepOperation } from "@/lib/model/operations/operation-steps";
import { blockWorker, planBlocks } from "@/lib/server/actions/blocks";
import { actionWorker } from "@/lib/server/actions/worker";
import type { Context } from "@/lib/server/core/context";
import type { Plan } from "@/lib/server/core/operations/request";
import type { LocalWorker, Worker } from "@/lib/server/core/operations/worker";
import type { Services } from "@/lib/server/core/services";
import { planOnDevices } from "@/lib/server/devices/plans";
import { deviceWorker } from "@/lib/server/devices/worker";
import { assignWorker, planBulkChange, statusWorker } from "@/lib/server/incidents/bulk";
import { withRuleGuards } from "@/lib/server/rules/guarded-close";
import { scanWorker } from "@/lib/server/tasks/scan-worker";

export function planOperation(context: Context, request: OperationRequest): Promise<Plan> {
  if (request.kind === "block") return planBlocks(context, request);
  return isOnDevices(request) ? planOnDevices(context, request) : planBulkChange(context, request);
}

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
