import { commandLabel } from "@/lib/model/actions/action";
import type { ActionPlan } from "@/lib/model/actions/action-plan";
import { ruleOf } from "@/lib/model/commands";
import { counted } from "@/lib/model/text/words";
import { incidentChangeTitle } from "./incident-change-title";
import type { ContainmentStep, OperationSpec } from "./operation";

/** What an action acts on, in a few words. */
export function actionSubject({ parameters, entityName, entityId }: ActionPlan): string {
  const { address, srcAddr, dstAddr } = parameters;
  if (typeof address === "string") return address;
  if (typeof srcAddr === "string" && typeof dstAddr === "string") return `${srcAddr} → ${dstAddr}`;
  return entityName ?? entityId ?? "the account";
}

export function delayInWords(minutes: number): string {
  if (minutes === 0) return "now";
  return `in ${minutes < 60 ? counted(minutes, "minute") : counted(minutes / 60, "hour")}`;
}

/** "Isolate and scan 5 devices, run 2 actions". */
export function stepsTitle(steps: readonly { kind: string; targetCount: number }[]): string {
  const countOf = (kind: ContainmentStep["kind"]): number =>
    steps.reduce((sum, step) => sum + (step.kind === kind ? step.targetCount : 0), 0);
  const [isolated, actions, scanned] = [countOf("isolate"), countOf("action"), countOf("scan")];
  const isAlike = isolated === scanned;
  const parts = [
    isolated > 0 && `isolate ${isAlike ? "and scan " : ""}${counted(isolated, "device")}`,
    actions > 0 && `run ${counted(actions, "action")}`,
    scanned > 0 && !isAlike && `scan ${counted(scanned, "device")}`,
  ];
  return parts
    .filter(Boolean)
    .join(", ")
    .replace(/^./, (first) => first.toUpperCase());
}

/** Also the label of the button that requests it. */
export function specTitle(spec: OperationSpec, targetCount: number): string {
  const devices = counted(targetCount, "device");
  switch (spec.kind) {
    case "contain":
      return stepsTitle(spec.options.steps);
    case "isolate":
      return `Isolate ${devices}`;
    case "scan":
      return `Scan ${devices}`;
    case "block":
      return `Block ${counted(spec.options.addresses.length, "address", "addresses")}`;
    case "release":
      return `Release ${devices}`;
    case "reboot":
      return `Reboot ${devices} ${delayInWords(spec.options.delayMinutes)}`;
    case "assignConfiguration":
      return `Assign ${spec.options.configurationName} to ${devices}`;
    case "setStatus":
    case "assign":
      return incidentChangeTitle(spec, targetCount);
    case "action": {
      const { command } = spec.options;
      const takesObject = command === "isolate" || ruleOf(command)?.on === "appliance";
      return `${commandLabel(command)}${takesObject ? "" : " on"} ${actionSubject(spec.options)}`;
    }
  }
}
