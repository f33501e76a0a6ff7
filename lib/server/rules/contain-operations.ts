// The two operations of a contain rule: what it does at once, and its request for the rest.
import type { NewHit } from "@/lib/db/rules/hits";
import { addTargetTerms, growRequest, waitingRequest } from "@/lib/db/rules/requests";
import { containmentSteps } from "@/lib/model/containment/containment";
import type { Incident } from "@/lib/model/incidents/incident";
import { limits } from "@/lib/model/limits";
import type { OptionsOf } from "@/lib/model/operations/operation";
import { operationPath } from "@/lib/model/record-paths";
import { guardWords, type Guard } from "@/lib/model/rules/hit";
import { BY_RULE } from "@/lib/model/rules/rule-ref";
import { scanSettings } from "@/lib/model/tasks/scan";
import { capitalised, counted, sentences, shortened } from "@/lib/model/text/words";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import { inBatches } from "@/lib/db/engine/columns";
import { actorOf } from "@/lib/server/core/context";
import { startOperation, storeOperation, type Plan } from "@/lib/server/core/operations/request";
import type { NoticeDraft } from "@/lib/server/notifications/notice-draft";
import { auditOperation, nameInNotice, type RuleRun } from "./run";

/** A request takes more devices for this long. After that it is about something else. */
const GROWS_FOR = HOUR;
const GROWTH_IS_NEWS_EVERY = 15 * MINUTE;
/** Each is a target twice: to isolate and to scan. */
const MAX_DEVICES = limits.operationTargets / 2;

type Place = NonNullable<NewHit["target"]>;

/** A device of an incident. */
export interface Chosen {
  incident: Incident;
  id: string;
  hostName: string;
  byName: boolean;
  guard: Guard | null;
  /** Set if a rule has asked about it already. */
  waiting: Place | undefined;
}

interface Started {
  /** By device. */
  targets: Map<string, Place>;
  notices: NoticeDraft[];
}

const incidentIds = (chosen: readonly Chosen[]): string[] => [
  ...new Set(chosen.map(({ incident }) => incident.id)),
];
const labelOf = ({ hostName, byName }: Chosen): string =>
  byName ? `${hostName} (matched by name)` : hostName;
const remarkOf = ({ guard }: Chosen): string => (guard ? `${capitalised(guardWords[guard])}.` : "");

function stepsFor(count: number): OptionsOf<"contain">["steps"] {
  const some = {
    account: "",
    devices: [{ account: "", id: "" }],
    actions: [],
    scan: scanSettings.parse({}),
  };
  return containmentSteps(some).map((step) => ({ ...step, targetCount: count }));
}

function planOf({ account }: RuleRun, first: Chosen, devices: readonly Chosen[]): Plan {
  const targets = devices.map((device) => ({
    account: account.id,
    id: device.id,
    label: labelOf(device),
  }));
  const options = {
    incidentAccount: account.id,
    incidentId: first.incident.id,
    incidentSummary: shortened(first.incident.summary, 200),
    moreIncidents: incidentIds(devices).length - 1,
    hashes: [],
    steps: stepsFor(devices.length),
  };
  const remarked = targets.map((target, index) => ({
    ...target,
    remark: remarkOf(devices[index] ?? first),
  }));
  return {
    spec: { kind: "contain", options },
    reason: "Contained by a rule.",
    targets: [...remarked, ...targets],
  };
}

function noticeOf(
  run: RuleRun,
  id: string,
  key: string,
  what: string,
  devices: readonly Chosen[],
): NoticeDraft {
  const names = devices.slice(0, 10).map(({ hostName }) => hostName);
  return {
    key: `rule:${id}:${key}`,
    event: "ruleFired",
    subject: { type: "operation", id },
    accounts: [run.account.id],
    title: `${nameInNotice(run.rule, run.directory)} ${what}: ${devices[0]?.incident.summary ?? ""}`,
    text: sentences(
      `${names.join(", ")}${devices.length > names.length ? " and more" : ""}.`,
      ...new Set(devices.map(remarkOf)),
    ),
    path: operationPath(id),
  };
}

function audit({ context, rule, account }: RuleRun, id: string, plan: Plan): Promise<void> {
  return auditOperation(
    context,
    { actor: actorOf(context), ruleId: rule.id, account: account.id },
    id,
    plan,
  );
}

export async function containNow(run: RuleRun, devices: readonly Chosen[]): Promise<Started> {
  const { context, account } = run;
  const [first] = devices;
  if (!first) return { targets: new Map(), notices: [] };
  const plan = planOf(run, first, devices);
  const operationId = await startOperation(context.db, context, plan, {});
  await addTargetTerms(context.db, account.id, operationId, incidentIds(devices));
  await audit(run, operationId, plan);
  return {
    targets: new Map(devices.map(({ id }, position) => [id, { operationId, position }])),
    notices: [
      noticeOf(
        run,
        operationId,
        "started",
        `is isolating ${counted(devices.length, "device")}`,
        devices,
      ),
    ],
  };
}

/** Adds to the rule's waiting request if it has one with room. Returns the first new position. */
async function request(
  run: RuleRun,
  first: Chosen,
  devices: readonly Chosen[],
): Promise<Place & { notice: NoticeDraft }> {
  const { context, rule, account } = run;
  const { db, now } = context;
  const plan = planOf(run, first, devices);
  const open = await waitingRequest(db, rule.id, account.id, now() - GROWS_FOR);
  const position = (open?.targetCount ?? 0) / 2;
  const reasons = [...new Set(devices.map(remarkOf))];
  if (!open || position + devices.length > MAX_DEVICES) {
    const asked = {
      ...plan,
      actor: actorOf(context),
      requestedBy: BY_RULE,
      approvalReason: reasons.join(" "),
    };
    const operationId = await storeOperation(db, now(), asked);
    await audit(run, operationId, plan);
    return {
      operationId,
      position: 0,
      notice: noticeOf(
        run,
        operationId,
        "0",
        `asks to isolate ${counted(devices.length, "device")}`,
        devices,
      ),
    };
  }
  const { id: operationId, options, approvalReason, requestedAt } = open;
  await growRequest(db, account.id, open, {
    devices: devices.map((device) => ({
      id: device.id,
      label: labelOf(device),
      detail: remarkOf(device),
    })),
    options: {
      ...options,
      moreIncidents: (options.moreIncidents ?? 0) + incidentIds(devices).length,
      steps: stepsFor(position + devices.length),
    },
    approvalReason: sentences(
      approvalReason,
      ...reasons.filter((reason) => !approvalReason?.includes(reason)),
    ),
  });
  await audit(run, operationId, plan);
  const period = Math.floor((now() - Date.parse(requestedAt)) / GROWTH_IS_NEWS_EVERY);
  return {
    operationId,
    position,
    notice: noticeOf(
      run,
      operationId,
      String(period),
      `now asks to isolate ${counted(position + devices.length, "device")}`,
      devices,
    ),
  };
}

export async function askToContain(run: RuleRun, chosen: readonly Chosen[]): Promise<Started> {
  const targets = new Map(
    chosen.flatMap(({ id, waiting }) => (waiting ? [[id, waiting] as const] : [])),
  );
  const fresh = new Map<string, Chosen>();
  for (const device of chosen)
    if (!targets.has(device.id) && !fresh.has(device.id)) fresh.set(device.id, device);
  const notices: NoticeDraft[] = [];
  for (const [first, ...others] of inBatches([...fresh.values()], MAX_DEVICES)) {
    if (!first) continue;
    const { operationId, position, notice } = await request(run, first, [first, ...others]);
    for (const [index, { id }] of [first, ...others].entries())
      targets.set(id, { operationId, position: position + index });
    notices.push(notice);
  }
  for (const id of new Set(Array.from(targets.values(), ({ operationId }) => operationId))) {
    const served = chosen.filter((device) => targets.get(device.id)?.operationId === id);
    await addTargetTerms(run.context.db, run.account.id, id, incidentIds(served));
  }
  return { targets, notices };
}
