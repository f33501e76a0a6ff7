// A case as the subject of a containment.
import type { ContainmentRequest } from "@/lib/api/containment";
import { caseActions } from "@/lib/db/cases/case-evidence";
import { operationsOnRecords } from "@/lib/db/operations/record-operations";
import type { Command } from "@/lib/model/actions/action";
import type { CaseContents } from "@/lib/model/cases/case";
import type { AddressState, DeviceState } from "@/lib/model/cases/response";
import { plainName } from "@/lib/model/commands";
import {
  blockedBy,
  offeredActions,
  type ContainmentOffer,
  type OfferedAction,
} from "@/lib/model/containment/containment";
import type { Entity } from "@/lib/model/incidents/incident";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/lists/list";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { distinctMissingData } from "@/lib/model/overview/figures";
import { problem } from "@/lib/model/problem";
import { shortened } from "@/lib/model/text/words";
import { offerFor } from "@/lib/server/containment/offer";
import { planFor } from "@/lib/server/containment/plan";
import type { ContainmentSubject } from "@/lib/server/containment/subject";
import type { Context } from "@/lib/server/core/context";
import type { Plan } from "@/lib/server/core/operations/request";
import { withDevices } from "@/lib/server/incidents/devices";
import type { UpstreamDetail } from "@/lib/upstream/incidents/read-incident";
import { readCase } from "./read-case";
import { readResponse } from "./response-state";
import { storedIncidents } from "./stored-incidents";

type Progress = ContainmentOffer["leftOut"][number]["why"];

/** The same for two actions that do the same, whichever incidents recommend them. */
function effectOf(action: Command & { entityId: string | null }): string {
  const parameters = Object.entries(action.parameters).sort(([a], [b]) => a.localeCompare(b));
  return (
    blockedBy(action) ?? JSON.stringify([plainName(action.command), action.entityId, parameters])
  );
}

async function incidentsOf(
  context: Context,
  { account, incidents }: CaseContents,
): Promise<UpstreamDetail[]> {
  const ids = incidents.map(({ id }) => id);
  const stored = await storedIncidents(context, account, ids);
  const all = stored.flatMap(({ entities }) => entities);
  const matched = await withDevices(context.db, account, all, context.now());
  const withDevice = new Map<Entity | undefined, Entity>(matched.map((one, at) => [all[at], one]));
  return stored.map((incident) => ({
    ...incident,
    entities: incident.entities.map((entity) => withDevice.get(entity) ?? entity),
  }));
}

function subjectOf(contents: CaseContents, incidents: UpstreamDetail[]): ContainmentSubject {
  const { account, id, title, devices } = contents;
  const worst =
    incidents.find(({ threatScore }) => threatScore === contents.threatScore) ?? incidents[0];
  if (!worst) throw problem(409, `Case ${id} has no incident left to contain.`);
  const byText = new Set(devices.filter(({ onlyByText }) => onlyByText).map(({ key }) => key));
  const doubtful = new Set(
    contents.incidents
      .filter(({ devices }) => devices.length > 0 && devices.every((key) => byText.has(key)))
      .map((incident) => incident.id),
  );

  const actions = new Map<string, OfferedAction>();
  const weight = ({ plan, byText }: OfferedAction): number =>
    Number(plan.recommended) + (byText ? 0 : 2);
  for (const incident of incidents) {
    for (const offered of offeredActions(incident, "any")) {
      const action = { ...offered, byText: doubtful.has(incident.id) };
      const effect = effectOf(action.plan);
      const earlier = actions.get(effect);
      if (!earlier || weight(action) > weight(earlier)) actions.set(effect, action);
    }
  }
  return {
    account,
    origin: {
      incidentId: worst.id,
      incidentSummary: shortened(worst.summary, 200),
      case: { id, title, incidents: contents.incidents.map((incident) => incident.id) },
    },
    devices: devices.flatMap(({ id, match, onlyByText: byText }) => {
      const tie = { own: true, incidents: 0, events: 0, byText };
      return id === null
        ? []
        : { account, id, tie: { ...tie, match: match === "name" ? match : ("id" as const) } };
    }),
    strangers: devices.filter(({ id }) => id === null).map(({ hostName }) => hostName),
    actions: [...actions.values()],
    // Its links have followed its hashes already, without those of programs that everyone has.
    spread: () => Promise.resolve({ devices: [], hashes: [], unmatched: [] }),
  };
}

const progressOf: Partial<Record<DeviceState | AddressState, Progress>> = {
  isolated: "done",
  blocked: "done",
  isolating: "underWay",
  blocking: "underWay",
  awaitingApproval: "waiting",
};

/** By effect. An action counts only for the incidents before it: a file can come back. */
async function actionProgress(
  { db }: Context,
  contents: CaseContents,
  incidents: UpstreamDetail[],
): Promise<Map<string, Progress>> {
  const { account } = contents;
  const timeOf = (time: string | null): number => (time === null ? 0 : Date.parse(time));
  const neededAt = new Map<string, number>();
  for (const { entities, timestamp } of incidents)
    for (const { id: entityId, recommendedActions } of entities)
      for (const command of recommendedActions)
        neededAt.set(effectOf({ ...command, entityId }), timeOf(timestamp));

  const found = new Map<string, Progress>();
  const detectedAt = new Map(incidents.map(({ id, timestamp }) => [id, timeOf(timestamp)]));
  const embedded = incidents.flatMap(({ actions }) => actions);
  const actions = new Map(
    [...embedded, ...(await caseActions(db, contents))].map((one) => [one.id, one]),
  );
  for (const action of actions.values()) {
    const effect = effectOf(action);
    const at = Math.max(timeOf(action.timestamp), detectedAt.get(action.incidentId ?? "") ?? 0);
    if (at < (neededAt.get(effect) ?? 0) || found.get(effect) === "done") continue;
    if (action.status === "performed") found.set(effect, "done");
    if (action.status === "inProgress") found.set(effect, "underWay");
  }

  const ids = incidents.map(({ id }) => id);
  const period = { from: 0, to: Number.MAX_SAFE_INTEGER };
  const records = { ids, subjects: [], period, limit: limits.operationTargets };
  for (const { state, steps } of await operationsOnRecords(db, [account], account, records)) {
    for (const { spec, targets } of steps) {
      const isOpen = targets.some(({ outcome }) =>
        ["pending", "sending", "sent"].includes(outcome),
      );
      if (spec.kind !== "action" || !isOpen) continue;
      found.set(effectOf(spec.options), state === "awaitingApproval" ? "waiting" : "underWay");
    }
  }
  return found;
}

/** All of the case, less what is done, under way or waiting for approval. */
export async function offerCaseContainment(
  context: Context,
  key: RecordKey,
): Promise<ContainmentOffer> {
  const contents = await readCase(context.db, key);
  const incidents = await incidentsOf(context, contents);
  const offer = await offerFor(context, subjectOf(contents, incidents));
  const response = await readResponse(context, contents);
  const devices = new Map(response.devices.map(({ key, state }) => [key, state]));
  const addresses = new Map(response.addresses.map(({ address, state }) => [address, state]));
  const others = await actionProgress(context, contents, incidents);

  const leftOut: ContainmentOffer["leftOut"] = [];
  function isLeft(label: string, why: Progress | undefined): boolean {
    if (why) leftOut.push({ label, why });
    return why === undefined;
  }
  const isolationOf = (id: string): Progress | undefined => progressOf[devices.get(id) ?? "none"];
  function isActionLeft({ plan, device }: OfferedAction): boolean {
    // Isolations and blocks can be lifted, so their state counts and not what was once performed.
    if (plan.command === "isolate" && device && isolationOf(device.id)) return false;
    if (plan.command === "isolate" && device?.match === "id") return true;
    const address = addresses.get(blockedBy(plan) ?? "");
    const why = address ? progressOf[address] : others.get(effectOf(plan));
    return isLeft(specTitle({ kind: "action", options: plan }, 1), why);
  }
  return {
    ...offer,
    devices: offer.devices
      .filter(({ id, hostName }) => isLeft(`Isolate ${hostName}`, isolationOf(id)))
      .map((one) => ({
        ...one,
        tie: { ...one.tie, released: devices.get(one.id) === "released" },
      })),
    actions: offer.actions.filter(isActionLeft),
    leftOut,
    incomplete: distinctMissingData([...offer.incomplete, ...response.incomplete]),
  };
}

/** Takes what has been done since the review too, so that a colleague's request refuses nothing. */
export function planCaseContainment(
  context: Context,
  key: RecordKey,
  request: ContainmentRequest,
): Promise<Plan> {
  async function readSubject(): Promise<ContainmentSubject> {
    const contents = await readCase(context.db, key);
    return subjectOf(contents, await incidentsOf(context, contents));
  }
  return planFor(context, key.account, readSubject, request);
}
