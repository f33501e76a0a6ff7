import { sql, type Updateable } from "kysely";
import { appendActivity, logState } from "@/lib/db/activity/activity";
import { accountsIn } from "@/lib/db/connections/connections";
import { upsert } from "@/lib/db/engine/bulk-writes";
import { fromJson, keyOf, readInBatches } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { AccountSets } from "@/lib/db/lists/account-sets";
import { listSource } from "@/lib/db/lists/source";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import type { Actor } from "@/lib/model/people/actor";
import { covers, type AccountScope } from "@/lib/model/people/people";
import { ruleMode, ruleSettings, type RuleSettings } from "@/lib/model/rules/rule";
import { ruleList } from "@/lib/model/rules/rule-lists";
import type { RuleRef } from "@/lib/model/rules/rule-ref";
import { searchText } from "@/lib/model/search/fold";

type Row = Tables["rules"];
export type StoredRule = Omit<Row, "settings"> & { settings: RuleSettings };

const ruleAccounts = new AccountSets("ruleAccounts");

const toStored = (row: Row): StoredRule => ({
  ...row,
  settings: fromJson(ruleSettings, row.settings),
});

/** Oldest first, which is the order in which they run. */
export async function storedRules(db: Db, id?: string): Promise<StoredRule[]> {
  const rows = await db
    .selectFrom("rules")
    .selectAll()
    .where("deletedAt", "is", null)
    .where((where) => where.and({ id }))
    .orderBy("createdAt")
    .orderBy("id")
    .execute();
  return rows.map(toStored);
}

/** Also of a deleted rule, whose request may still wait. */
export async function ruleOwner(db: Db, id: string): Promise<string | undefined> {
  return (await db.selectFrom("rules").select("owner").where("id", "=", id).executeTakeFirst())
    ?.owner;
}

export async function hasHadRules(db: Db): Promise<boolean> {
  return (await db.selectFrom("rules").select("id").limit(1).executeTakeFirst()) !== undefined;
}

/** Those of these operations that are a rule's, or correct one. */
export async function operationsOfRules(db: Db, ids: readonly string[]): Promise<string[]> {
  const rows = await readInBatches(ids, (batch) =>
    db
      .selectFrom("operations")
      .select("id")
      .where("id", "in", batch)
      .where("ruleId", "is not", null),
  );
  return rows.map(({ id }) => id);
}

export function hasEnded({ expiresAt }: RuleSettings, now: number): boolean {
  return expiresAt !== null && Date.parse(expiresAt) <= now;
}

/** Those that observe or are on, and have not ended. */
export async function liveRules(db: Db, now: number): Promise<StoredRule[]> {
  return (await storedRules(db)).filter(
    ({ mode, settings }) => mode !== "off" && !hasEnded(settings, now),
  );
}

/** Deleted rules too. A rule's words show only to a reader who reaches all of its accounts. */
export async function ruleRefs(
  db: Db,
  reader: AccountScope,
  ids: readonly string[],
): Promise<(id: string) => RuleRef> {
  const rows = await readInBatches([...new Set(ids)], (batch) =>
    db.selectFrom("rules").selectAll().where("id", "in", batch),
  );
  const readable = new Map(
    rows
      .map(toStored)
      .filter(({ settings }) => covers(reader, settings.accounts))
      .map(({ id, settings }) => [id, settings]),
  );
  return (id) => ({
    id,
    name: readable.get(id)?.name ?? null,
    reason: readable.get(id)?.reason ?? null,
  });
}

/** By an operation's id, the rule that requested it, as `ruleRefs` shows it to this reader. */
export async function rulesOfOperations(
  db: Db,
  reader: AccountScope,
  operationIds: readonly string[],
): Promise<Map<string, RuleRef>> {
  const rows = await readInBatches([...new Set(operationIds)], (batch) =>
    db
      .selectFrom("operations")
      .select(["id", "ruleId"])
      .where("id", "in", batch)
      .where("ruleId", "is not", null)
      .$narrowType<{ ruleId: string }>(),
  );
  const refOf = await ruleRefs(
    db,
    reader,
    rows.map(({ ruleId }) => ruleId),
  );
  return new Map(rows.map(({ id, ruleId }) => [id, refOf(ruleId)]));
}

export async function noteRuleProgress(db: Db, account: string): Promise<void> {
  await bumpRevision(db, account, ruleList.name);
}

interface Change {
  by: Actor;
  time: number;
}

async function logChange(
  trx: Transaction,
  id: string,
  scopes: AccountScope[],
  entry: Change & { kind: "rule.added" | "rule.changed" | "rule.deleted" },
): Promise<void> {
  const accounts = await accountsIn(trx, scopes.includes("all") ? "all" : scopes.flat());
  for (const account of accounts) await noteRuleProgress(trx, account.id);
  const about = {
    ...entry,
    subjectType: "rule",
    subjectId: id,
    backfill: false,
    facts: {},
  } as const;
  appendActivity(
    trx,
    accounts.map((account) => ({ ...about, account: account.id })),
  );
}

/** Hold the operations' lock. A rule that is switched on catches nothing up. */
export async function saveRule(
  trx: Transaction,
  { id, owner, settings }: Pick<StoredRule, "id" | "owner" | "settings">,
  change: Change,
): Promise<void> {
  const [before] = await storedRules(trx, id);
  const { name, q, reason, mode, accounts, action, expiresAt } = settings;
  const goesOn = !before || ruleMode.options.indexOf(mode) > ruleMode.options.indexOf(before.mode);
  const row = {
    id,
    account: ruleAccounts.column(accounts),
    settings: JSON.stringify(settings),
    owner,
    revision: (before?.revision ?? 0) + 1,
    since: goesOn ? (await logState(trx)).head : before.since,
    createdAt: before?.createdAt ?? change.time,
    changedAt: change.time,
    failure: null,
    failedAt: null,
    nameKey: keyOf(name),
    mode,
    action: action.kind,
    endKey: expiresAt === null ? Number.MAX_SAFE_INTEGER : Date.parse(expiresAt),
    searchText: searchText([id, name, q, reason, owner]),
  };
  await upsert(trx, "rules", [row], { key: ["id"] });
  await ruleAccounts.save(trx, id, accounts);
  const kind = before ? "rule.changed" : "rule.added";
  await logChange(trx, id, [accounts, before?.settings.accounts ?? []], { ...change, kind });
}

export async function removeRule(
  trx: Transaction,
  { id, settings }: StoredRule,
  change: Change,
): Promise<void> {
  await updateRule(trx, id, { deletedAt: change.time });
  await logChange(trx, id, [settings.accounts], { ...change, kind: "rule.deleted" });
}

/** For what is not one of its settings. */
export async function updateRule(db: Db, id: string, columns: Updateable<Row>): Promise<void> {
  await db.updateTable("rules").set(columns).where("id", "=", id).execute();
}

const name = ["nameKey", "string"] as const;

export const ruleSource = listSource({
  list: ruleList,
  table: "rules",
  fields: {
    account: { column: "account", widen: (test) => ruleAccounts.hasSome(test) },
    mode: { column: "mode" },
    action: { column: "action" },
    owner: { column: "owner" },
    id: { column: "id" },
  },
  sorts: {
    name: [name],
    mode: [["mode", "string"], name],
    action: [["action", "string"], name],
    owner: [["owner", "string"], name],
    expiresAt: [["endKey", "number"], name],
  },
  visible: (covered) => sql`"deletedAt" is null and ${ruleAccounts.visible(covered)}`,
  toItems: (rows) => rows.map(toStored),
});
