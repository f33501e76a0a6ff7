import { createHash, randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { RuleInput } from "@/lib/api/rules";
import { inTransaction, type Transacting } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { deleteChange, readSecurity, storedChanges } from "@/lib/db/people/security";
import { hasEnded, removeRule, saveRule, storedRules, type StoredRule } from "@/lib/db/rules/rules";
import { limits } from "@/lib/model/limits";
import { can, canAccess, sharedAccount, type Person } from "@/lib/model/people/people";
import { invalid, problem } from "@/lib/model/problem";
import {
  CLOSE_RULE_LASTS,
  permissionFor,
  RULE_HISTORY_DAYS,
  ruleMode,
  type Rule,
  type RuleAction,
  type RuleSettings,
} from "@/lib/model/rules/rule";
import { counted } from "@/lib/model/text/words";
import { toIso } from "@/lib/model/time/time";
import { withPeopleLocked } from "@/lib/server/auth/people";
import { actorOf, type Context } from "@/lib/server/core/context";
import { OPERATIONS_LOCK } from "@/lib/server/core/operations/worker";
import { holdChange } from "@/lib/server/people/changes";
import { readEffect } from "./effect";
import { previewOf } from "./preview";
import { actionProblem, readDirectory } from "./readiness";
import { destinationsFor, findRule, oneRule, shownRule } from "./reads";
import { RULE_WATCH_JOB } from "./watch";

/** Rules fire under the inner lock, so a rule that has been stopped starts nothing more. */
export function withRulesLocked<Result>(
  context: Context,
  work: (locked: Transacting<Context>) => Promise<Result>,
): Promise<Result> {
  return withPeopleLocked(context, (locked) =>
    inTransaction(locked.db, OPERATIONS_LOCK, () => work(locked)),
  );
}

function checkPermission(actor: Person, action: RuleAction): void {
  if (can(actor, permissionFor(action))) return;
  const what = action.kind === "contain" ? "contains" : "closes high or critical incidents";
  throw problem(403, `Only an admin may own or change a rule that ${what}.`, { field: "action" });
}

async function checkAction(context: Context, { action, accounts }: RuleSettings): Promise<void> {
  if (
    action.kind === "notify" &&
    !(await destinationsFor(context)).some(({ id }) => id === action.webhook)
  )
    throw invalid("action.webhook", "is not a destination that you may use");
  const directory = await readDirectory(context.db);
  for (const account of directory.accounts) {
    const cause =
      account.enabled &&
      canAccess(accounts, account.id) &&
      actionProblem(action, directory, account);
    if (cause)
      throw invalid(action.kind === "assign" ? "action.assignee" : "action.webhook", cause);
  }
}

function endOf(
  { expiresAt }: Pick<RuleInput, "expiresAt">,
  action: RuleAction,
  earlier: string | null,
  now: number,
): string | null {
  const mustEnd = action.kind === "close";
  if (expiresAt === undefined) return earlier ?? (mustEnd ? toIso(now + CLOSE_RULE_LASTS) : null);
  if (expiresAt === null && mustEnd)
    throw invalid("expiresAt", "is needed, because a close rule must end");
  if (expiresAt !== null && expiresAt <= now && toIso(expiresAt) !== earlier)
    throw invalid("expiresAt", "is in the past");
  return toIso(expiresAt);
}

/** Whether it will act where it did not before. */
function goesFurther(before: RuleSettings | undefined, after: RuleSettings): boolean {
  const effectOf = ({ q, accounts, action, mode, expiresAt }: RuleSettings): unknown => [
    q,
    accounts,
    action,
    mode,
    expiresAt,
  ];
  return after.mode === "on" && !(before && isDeepStrictEqual(effectOf(before), effectOf(after)));
}

async function checkTruePositives(context: Context, settings: RuleSettings): Promise<void> {
  const { truePositives } = await previewOf(context, { ...settings, days: RULE_HISTORY_DAYS });
  if (truePositives === 0) return;
  const text = `In the last ${RULE_HISTORY_DAYS} days this rule would have closed ${counted(truePositives, "true positive")}.`;
  throw problem(409, `${text} Narrow its search, or acknowledge that to switch it on.`, {
    field: "acknowledge",
    warnings: [{ kind: "truePositives", text }],
  });
}

/** The settings that this person may save, and own. */
async function checked(
  context: Context,
  input: RuleInput,
  before?: RuleSettings,
): Promise<RuleSettings> {
  const { name, q, action, reason, mode = "observe" } = input;
  const now = context.now();
  checkPermission(context.actor, action);
  const { scope: accounts } = await readEffect(context, input);
  const expiresAt = endOf(input, action, before?.expiresAt ?? null, now);
  const settings = { name, q, accounts, action, mode, reason, expiresAt };
  if (mode !== "off" && hasEnded(settings, now))
    throw invalid("expiresAt", "has passed. Give the rule a new end");
  await checkAction(context, settings);
  if (action.kind === "close" && !input.acknowledge && goesFurther(before, settings))
    await checkTruePositives(context, settings);
  return settings;
}

/** The record goes to one account only if neither side of the change names another. */
function noteRule(
  { note }: Context,
  id: string,
  before: RuleSettings | undefined,
  after: RuleSettings | undefined,
  more: object = {},
): Promise<void> {
  const sides = [before, after].filter((side) => side !== undefined);
  const { name, reason } = after ?? before ?? {};
  return note({
    target: id,
    account: sharedAccount(sides.map(({ accounts }) => accounts)),
    details: { name, reason, before, after, ...more },
  });
}

async function dropPendingChange({ db }: Transacting<Context>, ruleId: string): Promise<void> {
  for (const { id, change } of await storedChanges(db))
    if (change.kind === "containRule" && change.id === ruleId) await deleteChange(db, id);
}

/** Under the two-person rule a contain rule stays as it was, or observes if it is new, until approved. */
async function store(
  locked: Transacting<Context>,
  id: string,
  owner: string,
  settings: RuleSettings,
  before?: StoredRule,
): Promise<boolean> {
  const { db, now } = locked;
  // A rule acts with its owner's rights, so a new owner can start one that had stopped.
  const changesHands = settings.mode === "on" && owner !== before?.owner;
  const isHeld =
    settings.action.kind === "contain" &&
    (changesHands || goesFurther(before?.settings, settings)) &&
    (await readSecurity(db)).twoPersonRule;
  const change = { by: actorOf(locked), time: now() };
  await dropPendingChange(locked, id);
  if (!isHeld) await saveRule(db, { id, owner, settings }, change);
  else {
    if (!before)
      await saveRule(db, { id, owner, settings: { ...settings, mode: "observe" } }, change);
    await holdChange(
      locked,
      { kind: "containRule", id, revision: before?.revision ?? 1, owner, to: settings },
      null,
    );
  }
  await scheduleJob(db, { kind: RULE_WATCH_JOB, subject: "all" }, now());
  return isHeld;
}

const outcomeNote = (isHeld: boolean, acknowledge?: boolean): object => ({
  ...(isHeld && { waitsForSecondAdmin: true }),
  ...(acknowledge && { acknowledgedTruePositives: true }),
});

/** A request that is repeated arrives at the same id. */
function idOf(request: [email: string, idempotencyKey: string, input: RuleInput]): string {
  const hex = createHash("sha256").update(JSON.stringify(request)).digest("hex");
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
}

export async function createRule(
  context: Context,
  input: RuleInput,
  idempotencyKey: string = randomUUID(),
): Promise<Rule> {
  const { actor, note } = context;
  const id = idOf([actor.email, idempotencyKey, input]);
  await note({ details: { name: input.name } });
  const settings = await checked(context, input);
  const added = await withRulesLocked(context, async (locked) => {
    const rules = await storedRules(locked.db);
    if (rules.some((rule) => rule.id === id)) return null;
    if (rules.length >= limits.rules)
      throw problem(400, `Parapet holds at most ${limits.rules} rules. Delete one first.`);
    return { isHeld: await store(locked, id, actor.email, settings) };
  });
  if (!added) await note({ target: id, details: { name: input.name, repeated: true } });
  else
    await noteRule(context, id, undefined, settings, outcomeNote(added.isHeld, input.acknowledge));
  return oneRule(context, id);
}

export async function changeRule(
  context: Context,
  id: string,
  { revision, ...change }: Partial<RuleInput> & { revision?: number | undefined },
): Promise<Rule> {
  const { db, actor } = context;
  const before = await findRule(db, actor.scope, id);
  checkPermission(actor, before.settings.action);
  const { expiresAt, ...earlier } = before.settings;
  const { mode = earlier.mode } = change;
  // A rule that no longer works must still be easy to stop.
  const onlyStops =
    Object.keys(change).every((field) => field === "mode") &&
    mode !== "on" &&
    ruleMode.options.indexOf(mode) <= ruleMode.options.indexOf(earlier.mode);
  const settings = onlyStops
    ? { ...before.settings, mode }
    : await checked(context, { ...earlier, ...change }, before.settings);
  const isHeld = await withRulesLocked(context, async (locked) => {
    const current = await findRule(locked.db, actor.scope, id);
    if (current.revision !== (revision ?? before.revision) || current.revision !== before.revision)
      throw problem(409, "This rule has been changed since you saw it. Look at it again first.", {
        field: "revision",
      });
    return store(locked, id, onlyStops ? before.owner : actor.email, settings, before);
  });
  await noteRule(context, id, before.settings, settings, outcomeNote(isHeld, change.acknowledge));
  if (isHeld) await context.note({ event: "change.requested" });
  return oneRule(context, id);
}

export async function dropRule(context: Context, id: string): Promise<Rule> {
  const stored = await withRulesLocked(context, async (locked) => {
    const rule = await findRule(locked.db, context.actor.scope, id);
    checkPermission(context.actor, rule.settings.action);
    await dropPendingChange(locked, id);
    await removeRule(locked.db, rule, { by: actorOf(context), time: context.now() });
    return rule;
  });
  await noteRule(context, id, stored.settings, undefined);
  return shownRule(context, stored);
}
