// The live state of a case's devices and outside addresses, from the database alone.
import { findProtected } from "@/lib/db/accounts/protected-devices";
import { blockedAmong, namedValues } from "@/lib/db/cases/case-evidence";
import { operationsOnSubjects } from "@/lib/db/operations/record-operations";
import type { CaseContents, CaseDevice } from "@/lib/model/cases/case";
import { isBuiltInUser } from "@/lib/model/cases/evidence";
import type { AddressState, CaseResponse, DeviceState } from "@/lib/model/cases/response";
import type { ToDoFacts } from "@/lib/model/cases/to-do";
import { blockedBy, isOutside, offeredActions } from "@/lib/model/containment/containment";
import {
  fullestSpellings,
  isSameUser,
  parseLogon,
  type Logon,
} from "@/lib/model/investigation/name-matching";
import type { StepSpec } from "@/lib/model/operations/operation";
import { subjectKey } from "@/lib/model/operations/operation-rules";
import { mirroredActions } from "@/lib/server/actions/mirror";
import type { ActorContext } from "@/lib/server/core/context";
import { coverage, missingDataIn } from "@/lib/server/core/sync/freshness";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { storedIncidents } from "./stored-incidents";

export type ResponseState = CaseResponse & Pick<ToDoFacts, "users" | "unread">;

function add<Value>(map: Map<string, Value[]>, key: string, value: Value): void {
  const known = map.get(key);
  if (known) known.push(value);
  else map.set(key, [value]);
}

/** Unlike other built-in users, these have a password that an attacker may have taken. */
const administrator = /^(admin(istrator|istrateur|istrador)?|root)$/;

/** One spelling for each user who has a password. */
function distinctUsers(spellings: Iterable<string>): string[] {
  const byName = new Map<string, Logon[]>();
  return fullestSpellings([...new Set(spellings)]).filter((text) => {
    const logon = parseLogon(text);
    if (isBuiltInUser(logon) && !administrator.test(logon.name)) return false;
    if (byName.get(logon.name)?.some((one) => isSameUser(one, logon))) return false;
    add(byName, logon.name, logon);
    return true;
  });
}

/** By address, the incidents that name it. Only a record tells an attacker's from the customer's. */
async function outsideAddresses(
  context: ActorContext,
  { account, incidents }: CaseContents,
  named: ReadonlyMap<string, string[]>,
): Promise<Map<string, string[]>> {
  // Parsing a thousand records is slow, so one stands for all that name the same addresses.
  const samples = new Map<string, string>();
  for (const { id } of incidents) {
    const addresses = named.get(id)?.join();
    if (addresses && !samples.has(addresses)) samples.set(addresses, id);
  }
  const blockable = new Set(
    (await storedIncidents(context, account, [...samples.values()]))
      .flatMap((incident) => offeredActions(incident, "any"))
      .map(({ plan }) => blockedBy(plan)),
  );
  const found = new Map<string, string[]>();
  for (const { id } of incidents)
    for (const address of named.get(id) ?? []) if (blockable.has(address)) add(found, address, id);
  return found;
}

/** By key, when the last incident on a device was detected. */
export function lastIncidentTimes({
  incidents,
  devices,
  firstAt,
}: CaseContents): Map<string, number> {
  const times = new Map(devices.map(({ key }) => [key, Date.parse(firstAt)]));
  for (const { devices, timestamp } of incidents)
    if (timestamp !== null) for (const key of devices) times.set(key, Date.parse(timestamp));
  return times;
}

function restricts(spec: StepSpec): boolean {
  if (spec.kind !== "action") return spec.kind === "isolate";
  return ["isolate", "blockAddress"].includes(spec.options.command);
}

interface Requests {
  /** An isolation or a block that has been requested, and is not confirmed yet. */
  open?: "awaitingApproval" | "underWay";
  /** Set if the last confirmed request lifted the restriction. */
  liftedAt?: number | undefined;
}

async function requestsBySubject(
  { db }: ActorContext,
  account: string,
  subjects: string[],
): Promise<Map<string | null, Requests>> {
  const outcomes = ["pending", "sending", "sent", "confirmed"] as const;
  const found = new Map<string | null, Requests>();
  for (const { state, steps } of await operationsOnSubjects(db, account, subjects, outcomes)) {
    for (const { spec, targets } of steps) {
      for (const { subject, outcome, sentAt } of targets) {
        const requests = found.get(subject) ?? {};
        if (outcome === "confirmed")
          requests.liftedAt = restricts(spec) ? undefined : (sentAt ?? 0);
        else if (restricts(spec) && requests.open !== "underWay")
          requests.open = state === "awaitingApproval" ? state : "underWay";
        found.set(subject, requests);
      }
    }
  }
  return found;
}

function deviceState(
  { isolation }: CaseDevice,
  { open, liftedAt }: Requests = {},
  lastIncidentAt: number = 0,
): DeviceState {
  if (isolation === "isolated" || isolation === "isolating") return isolation;
  if (open) return open === "underWay" ? "isolating" : open;
  if (isolation === "releasing") return isolation;
  if (isolation !== "none") return "unknown";
  return liftedAt !== undefined && liftedAt >= lastIncidentAt ? "released" : "none";
}

export async function readResponse(
  context: ActorContext,
  contents: CaseContents,
): Promise<ResponseState> {
  const { db } = context;
  const { account, incidents, devices } = contents;
  const named = { user: new Map<string, string[]>(), address: new Map<string, string[]>() };
  const outside = new Map<string, boolean>();
  for (const { incident, field, label } of await namedValues(db, contents)) {
    if (field === "address" && !outside.has(label)) outside.set(label, isOutside(label));
    if (field === "user" || outside.get(label)) add(named[field], incident, label);
  }
  const addresses = await outsideAddresses(context, contents, named.address);
  const ids = devices.flatMap(({ id }) => id ?? []);
  const requests = await requestsBySubject(context, account, [
    ...ids.map((id) => subjectKey("isolation", id)),
    ...Array.from(addresses.keys(), (address) => subjectKey("block", address)),
  ]);
  const blocked = await blockedAmong(db, account, [...addresses.keys()]);
  const protectedIds = await findProtected(db, account, ids, context.now());

  const resources = [mirroredDevices, mirroredActions];
  const { parts } = await coverage(context, context.actor.scope, resources, account);
  const isUnread = ({ name }: { name: string }): boolean =>
    parts.some((part) => part.resource === name && (part.lastError !== null || part.asOf === null));
  const unread = { devices: isUnread(mirroredDevices), blocks: isUnread(mirroredActions) };

  function addressState(address: string): AddressState {
    if (blocked.has(address)) return "blocked";
    const open = requests.get(subjectKey("block", address))?.open;
    if (open) return open === "underWay" ? "blocking" : open;
    return unread.blocks ? "unknown" : "none";
  }

  const usersOn = new Map<string, string[]>();
  for (const { id, devices } of incidents)
    for (const key of devices) for (const user of named.user.get(id) ?? []) add(usersOn, key, user);
  const lastAt = lastIncidentTimes(contents);
  return {
    devices: devices.map((device) => {
      const { key } = device;
      return {
        key,
        state: deviceState(device, requests.get(subjectKey("isolation", key)), lastAt.get(key)),
        isProtected: protectedIds.has(key),
        users: distinctUsers(usersOn.get(key) ?? []),
      };
    }),
    addresses: Array.from(addresses, ([address, incidents]) => ({
      address,
      state: addressState(address),
      incidents,
    })),
    incomplete: missingDataIn(parts),
    users: distinctUsers(incidents.flatMap(({ id }) => named.user.get(id) ?? [])),
    unread,
  };
}
