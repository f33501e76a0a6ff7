import type { ContainmentRequest } from "@/lib/api/containment";
import { sameParameters } from "@/lib/model/actions/action-plan";
import {
  containmentSteps,
  offeredActions,
  ownDevices,
  type DeviceTie,
  type OfferedAction,
} from "@/lib/model/containment/containment";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { limits } from "@/lib/model/limits";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { actionSubject } from "@/lib/model/operations/operation-titles";
import { canAccess } from "@/lib/model/people/people";
import { invalid } from "@/lib/model/problem";
import { formatCount, shortened } from "@/lib/model/text/words";
import { incidentToActOn } from "@/lib/server/actions/plans";
import type { Context } from "@/lib/server/core/context";
import type { Plan } from "@/lib/server/core/operations/request";
import { labelledDevices } from "@/lib/server/devices/plans";
import { spreadOf } from "./spread";

/** Each once, in the order in which the incident recommends them. */
function chosenActions(
  incident: IncidentDetail,
  requests: ContainmentRequest["actions"],
): OfferedAction[] {
  const offered = offeredActions(incident);
  const chosen = requests.map(({ entityId, command, parameters }, index) => {
    const [match, another] = offered.filter(
      ({ plan }) =>
        plan.entityId === (entityId ?? null) &&
        plan.command === command &&
        (!parameters || sameParameters(plan.parameters, parameters)),
    );
    if (!match)
      throw invalid(`actions.${index}`, "is not one that this incident recommends to contain it");
    if (another)
      throw invalid(`actions.${index}.parameters`, `must say which ${command} of this entity`);
    return match;
  });
  return offered.filter((action) => chosen.includes(action));
}

/** The receipt says that these devices belong to the incident, so no other may be slipped in. */
async function tiesOf(
  context: Context,
  incident: IncidentDetail,
  devices: readonly RecordKey[],
): Promise<{ ties: Map<string, DeviceTie>; hashes: string[] }> {
  const own = ownDevices(incident);
  const ownKeys = new Set(own.map(keyOf));
  const isWidened = devices.some((device) => !ownKeys.has(keyOf(device)));
  const spread = isWidened ? await spreadOf(context, incident) : { devices: [], hashes: [] };
  const ties = new Map([...spread.devices, ...own].map((one) => [keyOf(one), one.tie]));
  const stranger = devices.findIndex((device) => !ties.has(keyOf(device)));
  if (stranger >= 0) {
    throw invalid(
      `devices.${stranger}`,
      "is neither one of this incident's devices, nor one on which its hash was seen",
    );
  }
  return { ties, hashes: spread.hashes };
}

export async function planContainment(
  context: Context,
  key: RecordKey,
  request: ContainmentRequest,
): Promise<Plan> {
  const { account, id } = key;
  // The audit log keeps the reason even of a refused request, and it may mention the other
  // accounts.
  const { scope } = context.actor;
  if (request.devices.some((one) => one.account !== account && canAccess(scope, one.account)))
    await context.note({ account: null });
  const incident = await incidentToActOn(context, key);
  const labelled = await labelledDevices(context, request.devices);
  const { ties, hashes } = await tiesOf(context, incident, request.devices);
  const devices = labelled.map((device) =>
    ties.get(keyOf(device))?.match === "name"
      ? { ...device, label: `${device.label} (matched by name)` }
      : device,
  );
  const actions = chosenActions(incident, request.actions);
  const steps = containmentSteps({ account, devices, actions, scan: request.scan });
  const targets = steps.flatMap((step) =>
    step.kind === "action" ? [{ account, id, label: actionSubject(step.options) }] : devices,
  );
  if (targets.length === 0) throw invalid("devices", "is empty, and so is actions");
  if (targets.length > limits.operationTargets) {
    const max = formatCount(limits.operationTargets);
    throw invalid("devices", `is past the limit of ${max} targets, in which a scan counts too`);
  }
  const options = {
    incidentAccount: account,
    incidentId: id,
    incidentSummary: shortened(incident.summary, 200),
    hashes,
    steps,
  };
  return { spec: { kind: "contain", options }, reason: request.reason, targets };
}
