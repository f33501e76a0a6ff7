import type { ListQuery } from "@/lib/api/list-route";
import type { ResponseOf } from "@/lib/api/route";
import type { getRuleUndo, listRuleDestinations } from "@/lib/api/rules";
import type { Db } from "@/lib/db/engine/database";
import { storedWebhooks } from "@/lib/db/notifications/webhooks";
import { hitsByDay, hitSource, lastHitTimes } from "@/lib/db/rules/hits";
import { hasEnded, ruleSource, storedRules, type StoredRule } from "@/lib/db/rules/rules";
import { closedByRule, isolatedByRule, type Done } from "@/lib/db/rules/undo";
import { limits } from "@/lib/model/limits";
import type { ListPage } from "@/lib/model/lists/list";
import { covers, soleAccount, type AccountScope } from "@/lib/model/people/people";
import { invalid, problem } from "@/lib/model/problem";
import type { Hit } from "@/lib/model/rules/hit";
import { RULE_HISTORY_DAYS, type Rule } from "@/lib/model/rules/rule";
import { DAY, toIso } from "@/lib/model/time/time";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { serveList } from "@/lib/server/core/lists/serve-list";
import { ownCoverage, type ServedList } from "@/lib/server/core/lists/served-list";
import { pendingChanges } from "@/lib/server/people/changes";
import { problemOf, readDirectory, readRule } from "./readiness";

/** The same answer whether it does not exist, or has an account that the person does not reach. */
export async function findRule(db: Db, scope: AccountScope, id: string): Promise<StoredRule> {
  const [stored] = await storedRules(db, id);
  if (!stored || !covers(scope, stored.settings.accounts))
    throw problem(404, "There is no such rule.");
  return stored;
}

/** Reads what all of these rules need at once, and returns a way to show each. */
async function describer(
  context: Context,
  rules: readonly StoredRule[],
): Promise<(rule: StoredRule) => Rule> {
  const { db } = context;
  // A rule keeps its hits in accounts that it no longer has.
  const { scope } = context.actor;
  const now = context.now();
  const ids = rules.map(({ id }) => id);
  const firstDay = Math.floor(now / DAY) - RULE_HISTORY_DAYS + 1;
  const directory = await readDirectory(db);
  const counts = new Map(
    (await hitsByDay(db, scope, ids, firstDay)).map(({ ruleId, day, count }) => [
      `${ruleId} ${day}`,
      count,
    ]),
  );
  const lastHits = await lastHitTimes(db, scope, ids);
  const pending = (await pendingChanges(context)).flatMap(({ id, requestedBy, change }) =>
    change.kind === "containRule" ? { ruleId: change.id, id, requestedBy, to: change.to } : [],
  );
  return (rule) => {
    const { id, settings, owner, revision } = rule;
    const stoppedBy =
      rule.mode === "off" ? null : problemOf(readRule(rule, directory, now), directory);
    return {
      ...settings,
      id,
      account: soleAccount(settings.accounts),
      owner,
      revision,
      createdAt: toIso(rule.createdAt),
      changedAt: toIso(rule.changedAt),
      ended: hasEnded(settings, now),
      stopped: stoppedBy !== null,
      lastError: stoppedBy ?? rule.failure,
      lastErrorAt: stoppedBy === null ? toIso(rule.failedAt) : null,
      pendingChange:
        pending.find(({ ruleId, to }) => ruleId === id && covers(scope, to.accounts)) ?? null,
      hitsByDay: Array.from(
        { length: RULE_HISTORY_DAYS },
        (_, day) => counts.get(`${id} ${firstDay + day}`) ?? 0,
      ),
      lastHitAt: toIso(lastHits.get(id) ?? null),
    };
  };
}

export async function shownRule(context: Context, stored: StoredRule): Promise<Rule> {
  return (await describer(context, [stored]))(stored);
}

export async function oneRule(context: Context, id: string): Promise<Rule> {
  return shownRule(context, await findRule(context.db, context.actor.scope, id));
}

export function servedRules(context: Context): ServedList<Rule> {
  return {
    source: {
      ...ruleSource,
      async toItems(rows, db, now) {
        const rules = await ruleSource.toItems(rows, db, now);
        return rules.map(await describer(context, rules));
      },
    },
    coverage: ownCoverage,
    // One account's export may go to that customer, and a wider rule's words may name another.
    forReader: ({ actor }, rules) =>
      Promise.resolve(
        rules.map((rule) =>
          covers(actor.scope, rule.accounts)
            ? rule
            : {
                ...rule,
                name: "A rule",
                q: "",
                reason: "",
                lastError: null,
                accounts: actor.scope,
              },
        ),
      ),
    accountsOf: ({ accounts }) => (accounts === "all" ? [] : accounts),
    csv: [
      "id",
      "name",
      "q",
      "accounts",
      "action",
      "mode",
      "reason",
      "owner",
      "expiresAt",
      "lastHitAt",
      "lastError",
    ],
  };
}

export async function listHits(
  context: Context,
  id: string,
  query: ListQuery,
): Promise<ListPage<Hit> | Response> {
  await findRule(context.db, context.actor.scope, id);
  const served: ServedList<Hit> = {
    source: hitSource(id),
    coverage: ownCoverage,
    csv: [
      "account",
      "id",
      "timestamp",
      "summary",
      "severity",
      "host",
      "outcome",
      "reason",
      "operation",
    ],
  };
  return serveList(context, served, query);
}

/** One for some accounts only may be named after them, so it needs a person who reaches them all. */
export async function destinationsFor({
  db,
  actor,
}: Context): Promise<ResponseOf<typeof listRuleDestinations>["items"]> {
  return (await storedWebhooks(db))
    .map(({ id, settings: { name, format, accounts } }) => ({ id, name, format, accounts }))
    .filter(({ accounts }) => accounts === "all" || covers(actor.scope, accounts))
    .sort((a, b) => a.name.localeCompare(b.name));
}

type Undo = ResponseOf<typeof getRuleUndo>;

function undoable(done: Done[]): Undo["closed"] {
  const inEffect = done.filter(({ stands }) => stands);
  return {
    items: inEffect.slice(0, limits.operationTargets).map((one) => ({ ...one, at: toIso(one.at) })),
    total: inEffect.length,
    changedSince: done.length - inEffect.length,
  };
}

export async function undoOffer(
  { db, actor }: Context,
  ruleId: string,
  {
    from = 0,
    to = Number.MAX_SAFE_INTEGER,
  }: { from?: number | undefined; to?: number | undefined },
): Promise<Undo> {
  await findRule(db, actor.scope, ruleId);
  if (to < from) throw invalid("to", "is before from");
  const period = { ruleId, from, to, scope: (await reachableAccounts(db, actor.scope)).scope };
  return {
    closed: undoable(await closedByRule(db, period)),
    isolated: undoable(await isolatedByRule(db, period)),
  };
}
