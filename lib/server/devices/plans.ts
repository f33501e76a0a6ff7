import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { DeviceRequest } from "@/lib/api/operations";
import { findDevices } from "@/lib/db/devices/devices";
import { inBatches } from "@/lib/db/engine/columns";
import { findIncident } from "@/lib/db/incidents/incidents";
import type { RecordKey } from "@/lib/model/lists/list";
import type { OperationSpec } from "@/lib/model/operations/operation";
import { invalid } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";
import { idsByAccount } from "@/lib/server/core/accounts/accounts";
import type { ActorContext, Context } from "@/lib/server/core/context";
import type { Plan } from "@/lib/server/core/operations/request";
import { readConfigurations } from "@/lib/upstream/endpoint/deployment";

export function checkFuture({ now }: Context, until: number): void {
  if (until <= now()) throw invalid("until", "is in the past");
}

async function configurationName(
  { upstreams }: Context,
  accounts: string[],
  id: string,
): Promise<string> {
  const [account = "", ...others] = accounts;
  if (others.length > 0)
    throw invalid("targets", "must be in one account, because a configuration belongs to one");
  const { items } = await readConfigurations(
    (await upstreams.of(account)).endpoint,
    "workstationsAndServers",
  );
  const found = items.find((one) => one.id === id);
  if (found) return found.name;
  throw invalid(
    "options.configurationId",
    "is not one of this account's configurations for workstations and servers",
  );
}

async function checkIncident(
  { db, actor }: Context,
  accounts: string[],
  id: string,
): Promise<void> {
  const [account = "", ...others] = accounts;
  if (others.length > 0) throw invalid("targets", "must all be in the incident's account");
  if (!(await findIncident(db, actor.scope, { account, id })))
    throw invalid("incidentId", "is not an incident in the account of the targets");
}

async function specOf(
  context: Context,
  request: DeviceRequest,
  accounts: string[],
): Promise<OperationSpec> {
  switch (request.kind) {
    case "isolate": {
      const { options, until = null, onExpiry = "remind" } = request;
      if (until !== null) checkFuture(context, until);
      else if (onExpiry === "release")
        throw invalid("until", "is required for a release at the end");
      return { kind: "isolate", options: { ...options, until: toIso(until), onExpiry } };
    }
    case "assignConfiguration": {
      const { configurationId } = request.options;
      const name = await configurationName(context, accounts, configurationId);
      return { kind: request.kind, options: { configurationId, configurationName: name } };
    }
    case "scan": {
      const { options, incidentId } = request;
      if (incidentId !== undefined) await checkIncident(context, accounts, incidentId);
      return { kind: request.kind, options: { ...options, incidentId } };
    }
    case "release":
      return { kind: request.kind, options: {} };
    case "reboot":
      return { kind: request.kind, options: request.options };
  }
}

/** A device that the mirror lacks stays a target, of unknown type: it may be new, and its receipt will tell. */
export async function labelledDevices(
  context: ActorContext,
  keys: readonly RecordKey[],
): Promise<Plan["targets"]> {
  const targets: Plan["targets"][number][] = [];
  for (const [account, ids] of await idsByAccount(context, keys)) {
    for (const batch of inBatches(ids)) {
      const devices = await findDevices(context.db, account, batch);
      for (const id of batch) targets.push({ account, id, label: devices.get(id)?.hostName ?? id });
      await yieldToRequests();
    }
  }
  return targets;
}

export async function planOnDevices(context: Context, request: DeviceRequest): Promise<Plan> {
  const targets = await labelledDevices(context, request.targets);
  const accounts = [...new Set(targets.map(({ account }) => account))];
  return { spec: await specOf(context, request, accounts), reason: request.reason, targets };
}
