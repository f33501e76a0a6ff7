// The consumer of the activity log that runs rules. A batch's hits, its operations and its cursor are
// one transaction, so through any crash an incident is acted on once, and always has its hit.
import { inTransaction, type Transacting } from "@/lib/db/engine/database";
import { findIncidents } from "@/lib/db/incidents/incidents";
import { readAutomation } from "@/lib/db/rules/automation";
import { hitsOn, saveHits, type HitRow, type NewHit } from "@/lib/db/rules/hits";
import { matchAmong, triageFacts } from "@/lib/db/rules/matching";
import { hasHadRules, liveRules } from "@/lib/db/rules/rules";
import type { Entry } from "@/lib/model/activity/activity";
import type { Incident } from "@/lib/model/incidents/incident";
import { canAccess } from "@/lib/model/people/people";
import { skips, triageVerdict, type TriageFacts } from "@/lib/model/rules/guards";
import type { ActionKind } from "@/lib/model/rules/rule";
import type { Consumer } from "@/lib/server/core/activity/consumer";
import { OPERATIONS_LOCK } from "@/lib/server/core/operations/worker";
import type { Services } from "@/lib/server/core/services";
import { announce } from "@/lib/server/notifications/announce";
import type { NoticeDraft } from "@/lib/server/notifications/notice-draft";
import { contain } from "./contain";
import { followOperations, reopenOutgrown } from "./follow-up";
import { readDirectory, readRule } from "./readiness";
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

/** Closing comes last, since the others can stop it. */
const order: ActionKind[] = ["contain", "notify", "assign", "close"];

/** A rule that only observed an incident, or left it alone, looks again when it changes. */
const hasActed = (hit: HitRow | undefined): boolean =>
  hit !== undefined && (hit.operationId !== null || hit.decided === "done");

/** What the rules before this one have decided of a batch's incidents. */
interface Batch {
  facts: Map<string, TriageFacts>;
  closed: Set<string>;
}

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

/** `positions` has each incident's latest trigger. Those in `reopening` count as open. */
async function fire(
  services: Transacting<Services>,
  accountId: string,
  positions: ReadonlyMap<string, number>,
  reopening: ReadonlySet<string>,
): Promise<NoticeDraft[]> {
  const { db } = services;
  const now = services.now();
  const stored = (await liveRules(db, now)).filter(({ settings }) =>
    canAccess(settings.accounts, accountId),
  );
  if (stored.length === 0) return [];
  const directory = await readDirectory(db);
  const account = directory.accounts.find(
    ({ id, enabled, through }) => id === accountId && enabled && through !== null,
  );
  const open = (await findIncidents(db, accountId, [...positions.keys()])).filter(
    ({ id, status }) => status !== "closed" || reopening.has(id),
  );
  if (!account || open.length === 0) return [];

  const ids = open.map(({ id }) => id);
  const rules = stored
    .map((rule) => readRule(rule, directory, now))
    .flatMap(({ search, ...rule }) => (search ? { ...rule, search } : []))
    .sort((a, b) => order.indexOf(a.action) - order.indexOf(b.action));
  const matches = await matchAmong(
    db,
    { account: accountId, ids, now },
    rules.map(({ search }) => search),
  );
  const batch = { facts: await triageFacts(db, accountId, ids), closed: new Set<string>() };
  for (const [id, facts] of batch.facts) {
    facts.overruled = rules.some(
      ({ action }, index) => action === "contain" && matches[index]?.has(id),
    );
    facts.reopened ||= reopening.has(id);
  }
  const earlier = new Map(
    (await hitsOn(db, accountId, ids)).map((hit) => [`${hit.ruleId} ${hit.id}`, hit]),
  );
  const automation = await readAutomation(db);
  const isAfter = (position: number, { id }: Incident): boolean =>
    (positions.get(id) ?? 0) > position;

  const hits: NewHit[] = [];
  const notices: NoticeDraft[] = [];
  for (const [index, rule] of rules.entries()) {
    const before = ({ id }: Incident): HitRow | undefined => earlier.get(`${rule.id} ${id}`);
    const matched = open.filter(
      (one) => matches[index]?.has(one.id) && isAfter(rule.since, one) && !hasActed(before(one)),
    );
    if (matched.length === 0) continue;
    const live = automation.paused ? [] : matched.filter((one) => isAfter(automation.since, one));
    const decisions = matched
      .filter((one) => !live.includes(one))
      .map((one) => leftAlone(rule, one, "paused"));
    const owner = directory.people.get(rule.owner);
    if (owner && rule.problemIn(account) === null) {
      const actor = { id: owner.id, email: owner.email, role: owner.role, scope: [accountId] };
      const context = { ...services, actor, delegate: { kind: "rule", id: rule.id } as const };
      const result = await act({ context, rule, account, directory }, live, batch);
      decisions.push(...result.hits);
      notices.push(...result.notices);
    } else {
      const reason = "Left it alone, because the rule has stopped in this account.";
      decisions.push(
        ...live.map((incident) => ({ incident, decided: "skipped" as const, guard: null, reason })),
      );
    }
    const news = decisions.filter(
      ({ incident, reason, target }) => target ?? before(incident)?.reason !== reason,
    );
    hits.push(...news.map((decision) => ({ ...decision, ruleId: rule.id, action: rule.action })));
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
        const reopening = await reopenOutgrown(locked, account, entries);
        const positions = new Map(
          entries.filter(isTrigger).map(({ subjectId, position }) => [subjectId, position]),
        );
        const failures = await followOperations(locked, account, entries);
        const fired = positions.size > 0 ? await fire(locked, account, positions, reopening) : [];
        await announce(db, [...failures, ...fired], services.now());
      });
    },
  };
}
