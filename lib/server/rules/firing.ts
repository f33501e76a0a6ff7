// The consumer of the activity log that runs rules. A batch's hits, its operations and its cursor are
// one transaction, so through any crash an incident is acted on once, and always has its hit.
import { inTransaction, type Transacting } from "@/lib/db/engine/database";
import { readAutomation } from "@/lib/db/rules/automation";
import { saveHits, type HitRow, type NewHit } from "@/lib/db/rules/hits";
import { hasHadRules, liveRules, updateRule, type StoredRule } from "@/lib/db/rules/rules";
import type { Entry } from "@/lib/model/activity/activity";
import type { Incident } from "@/lib/model/incidents/incident";
import { canAccess } from "@/lib/model/people/people";
import { rulePath } from "@/lib/model/record-paths";
import { skips, triageVerdict } from "@/lib/model/rules/guards";
import { DAY } from "@/lib/model/time/time";
import type { Consumer } from "@/lib/server/core/activity/consumer";
import { OPERATIONS_LOCK } from "@/lib/server/core/operations/worker";
import type { Services } from "@/lib/server/core/services";
import { announce } from "@/lib/server/notifications/announce";
import type { NoticeDraft } from "@/lib/server/notifications/notice-draft";
import { readBatch, type Batch } from "./batch";
import { contain } from "./contain";
import { followOperations, reopenOutgrown } from "./follow-up";
import { readDirectory, type ReadRule } from "./readiness";
import { leftAlone, type Decision, type Result, type RuleRun } from "./run";
import { triage } from "./triage";

/** Only the vendor's own news starts a rule: never a person's change, nor what a rule did. */
function isTrigger(entry: Entry): boolean {
  return (
    entry.subjectType === "incident" &&
    entry.by.kind === "vendor" &&
    (entry.kind === "incident.created" || entry.facts.contentChanged === true)
  );
}

/** A rule that only observed an incident, or left it alone, looks again when it changes. */
const hasActed = (hit: HitRow | undefined): boolean =>
  hit !== undefined && (hit.operationId !== null || hit.decided === "done");

async function act(run: RuleRun, incidents: Incident[], { facts, closed }: Batch): Promise<Result> {
  const { rule } = run;
  const { action } = rule.settings;
  if (action.kind === "contain") return contain(run, incidents);
  const passed: Incident[] = [];
  const left: Decision[] = [];
  for (const incident of incidents) {
    const known = facts.get(incident.id);
    if (!known) continue;
    const { guard } =
      action.kind === "close" && closed.has(incident.id)
        ? skips("otherRule")
        : triageVerdict(action, known);
    if (guard) left.push(leftAlone(rule, incident, guard));
    else passed.push(incident);
    if (guard || rule.mode !== "on") continue;
    known.assigned ||= action.kind === "assign";
    if (action.kind === "close") closed.add(incident.id);
  }
  const { hits, notices } = await triage(run, action, passed);
  return { hits: [...hits, ...left], notices };
}

/** Acts with the owner's rights, in this account alone. */
async function actAsOwner(
  services: Transacting<Services>,
  rule: ReadRule,
  incidents: Incident[],
  batch: Batch,
): Promise<Result> {
  const { account, directory } = batch;
  const owner = directory.people.get(rule.owner);
  if (!owner || rule.problemIn(account) !== null) {
    const reason = "Left it alone, because the rule has stopped in this account.";
    return {
      hits: incidents.map((incident) => ({ incident, decided: "skipped", guard: null, reason })),
      notices: [],
    };
  }
  const actor = { id: owner.id, email: owner.email, role: owner.role, scope: [account.id] };
  const context = { ...services, actor, delegate: { kind: "rule", id: rule.id } as const };
  return act({ context, rule, account, directory }, incidents, batch);
}

/** Keeps it as the rule's last error. The notice is news once a day. */
async function noteFailedSearch(
  { db, now }: Transacting<Services>,
  { id, settings: { name, accounts } }: StoredRule,
): Promise<NoticeDraft> {
  const failure = "The database could not run its search. Make the search simpler.";
  await updateRule(db, id, { failure, failedAt: now() });
  return {
    key: `rule:${id}:search:${Math.floor(now() / DAY)}`,
    event: "ruleStopped",
    subject: { type: "rule", id },
    accounts,
    title: `Rule “${name}” passed over incidents`,
    text: failure,
    path: rulePath(id),
  };
}

/** `positions` has each incident's latest trigger. */
async function fire(
  services: Transacting<Services>,
  accountId: string,
  positions: ReadonlyMap<string, number>,
): Promise<NoticeDraft[]> {
  const { db } = services;
  const now = services.now();
  const rules = (await liveRules(db, now)).filter(({ settings }) =>
    canAccess(settings.accounts, accountId),
  );
  if (rules.length === 0) return [];
  const directory = await readDirectory(db);
  const account = directory.accounts.find(
    ({ id, enabled, through }) => id === accountId && enabled && through !== null,
  );
  if (!account) return [];
  const ids = [...positions.keys()];
  const batch = await readBatch(db, { account, directory, rules, ids, now });
  const automation = await readAutomation(db);
  const isAfter = (position: number, { id }: Incident): boolean =>
    (positions.get(id) ?? 0) > position;
  const isLive = (one: Incident): boolean => !automation.paused && isAfter(automation.since, one);

  const hits: NewHit[] = [];
  const notices: NoticeDraft[] = [];
  for (const { rule, incidents } of batch.matches) {
    if (incidents === null) notices.push(await noteFailedSearch(services, rule));
    const before = ({ id }: Incident): HitRow | undefined => batch.earlierHit(rule.id, id);
    const due = (incidents ?? []).filter(
      (one) => isAfter(rule.since, one) && !hasActed(before(one)),
    );
    if (due.length === 0) continue;
    const result = await actAsOwner(services, rule, due.filter(isLive), batch);
    const paused = due.filter((one) => !isLive(one)).map((one) => leftAlone(rule, one, "paused"));
    const news = [...paused, ...result.hits].filter(
      ({ incident, reason, target }) => target ?? before(incident)?.reason !== reason,
    );
    hits.push(...news.map((decision) => ({ ...decision, ruleId: rule.id, action: rule.action })));
    notices.push(...result.notices);
  }
  await saveHits(db, accountId, hits, now);
  return notices;
}

export function ruleFiring(services: Services): Consumer {
  return {
    name: "rules",
    async handle(outer, account, entries) {
      if (!(await hasHadRules(outer))) return;
      await inTransaction(outer, OPERATIONS_LOCK, async (db) => {
        const locked = { ...services, db };
        await reopenOutgrown(locked, account, entries);
        const positions = new Map(
          entries.filter(isTrigger).map(({ subjectId, position }) => [subjectId, position]),
        );
        const failures = await followOperations(locked, account, entries);
        const fired = positions.size > 0 ? await fire(locked, account, positions) : [];
        await announce(db, [...failures, ...fired], services.now());
      });
    },
  };
}
