import type { ContainmentRequest } from "@/lib/api/containment";
import { sameParameters } from "@/lib/model/actions/action-plan";
import {
  containmentSteps,
  type DeviceTie,
  type OfferedAction,
} from "@/lib/model/containment/containment";
import { limits } from "@/lib/model/limits";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { actionSubject } from "@/lib/model/operations/operation-titles";
import { canAccess } from "@/lib/model/people/people";
import { invalid } from "@/lib/model/problem";
import { formatCount } from "@/lib/model/text/words";
import type { Context } from "@/lib/server/core/context";
import type { Plan } from "@/lib/server/core/operations/request";
import { labelledDevices } from "@/lib/server/devices/plans";
import { incidentSubject, type ContainmentSubject } from "./subject";

/** Each once, in the order in which they are offered. */
function chosenActions(
  { actions: offered, origin }: ContainmentSubject,
  requests: ContainmentRequest["actions"],
): OfferedAction[] {
  const noun = origin.case ? "case" : "incident";
  const chosen = requests.map(({ entityId, command, parameters }, index) => {
    const [match, another] = offered.filter(
      ({ plan }) =>
        plan.entityId === (entityId ?? null) &&
        plan.command === command &&
        (!parameters || sameParameters(plan.parameters, parameters)),
    );
    if (!match)
      throw invalid(`actions.${index}`, `is not one that this ${noun} recommends to contain it`);
    if (another)
      throw invalid(`actions.${index}.parameters`, `must say which ${command} of this entity`);
    return match;
  });
  return offered.filter((action) => chosen.includes(action));
}

/** The receipt says that these devices belong to the subject, so no other may be slipped in. */
async function tiesOf(
  subject: ContainmentSubject,
  devices: readonly RecordKey[],
): Promise<{ ties: Map<string, DeviceTie>; hashes: string[] }> {
  const own = subject.devices;
  const ownKeys = new Set(own.map(keyOf));
  const isWidened = devices.some((device) => !ownKeys.has(keyOf(device)));
  const spread = isWidened ? await subject.spread() : { devices: [], hashes: [] };
  const ties = new Map([...spread.devices, ...own].map((one) => [keyOf(one), one.tie]));
  const stranger = devices.findIndex((device) => !ties.has(keyOf(device)));
  if (stranger >= 0) {
    throw invalid(
      `devices.${stranger}`,
      subject.origin.case
        ? "is not one of this case's devices"
        : "is neither one of this incident's devices, nor one on which its hash was seen",
    );
  }
  return { ties, hashes: spread.hashes };
}

export async function planFor(
  context: Context,
  account: string,
  readSubject: () => Promise<ContainmentSubject>,
  request: ContainmentRequest,
): Promise<Plan> {
  // The audit log keeps the reason even of a refused request, and it may mention the other
  // accounts.
  const { scope } = context.actor;
  if (request.devices.some((one) => one.account !== account && canAccess(scope, one.account)))
    await context.note({ account: null });
  const subject = await readSubject();
  const labelled = await labelledDevices(context, request.devices);
  const { ties, hashes } = await tiesOf(subject, request.devices);
  const devices = labelled.map((device) =>
    ties.get(keyOf(device))?.match === "name"
      ? { ...device, label: `${device.label} (matched by name)` }
      : device,
  );
  const actions = chosenActions(subject, request.actions);
  const steps = containmentSteps({ account, devices, actions, scan: request.scan });
  const targets = steps.flatMap((step) =>
    step.kind === "action"
      ? [{ account, id: step.options.incidentId ?? account, label: actionSubject(step.options) }]
      : devices,
  );
  if (targets.length === 0) throw invalid("devices", "is empty, and so is actions");
  if (targets.length > limits.operationTargets) {
    const max = formatCount(limits.operationTargets);
    throw invalid("devices", `is past the limit of ${max} targets, in which a scan counts too`);
  }
  const options = { incidentAccount: account, ...subject.origin, hashes, steps };
  return { spec: { kind: "contain", options }, reason: request.reason, targets };
}

export function planContainment(
  context: Context,
  key: RecordKey,
  request: ContainmentRequest,
): Promise<Plan> {
  return planFor(context, key.account, () => incidentSubject(context, key), request);
}
