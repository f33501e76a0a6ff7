// Fails for a new table until it has a row here, which then has to survive a backup and a restore.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { isPostgres, type Db } from "@/lib/db/engine/database";
import { migrate } from "@/lib/db/migrate";
import { readSettings } from "@/lib/server/core/settings";
import { openStorageWith } from "@/lib/server/core/storage";
import { mirroredResources } from "@/lib/server/start/resources";
import { insertRow, storedRelease } from "@/testing/released-database";
import { freshStorage } from "@/testing/storage";
import { backUp } from "./backup";
import { restore } from "./restore";

const newest = readdirSync("e2e/releases")
  .sort(new Intl.Collator("en", { numeric: true }).compare)
  .at(-1)!;

/** One row for each table that the newest release's fixture leaves empty, or does not have. */
const extraRows: Record<string, object> = {
  attempts: { id: "1", subject: "ana@corp.example", address: "192.0.2.1", at: 1 },
  mfaAttempts: {
    ...{ id: "1", account: "ACC-1", username: "Ana", userKey: "ana", method: "push", by: "ana" },
    ...{ at: 1, state: "approved", verdict: "{}", referenceAccepted: 0, wrongReferences: 0 },
  },
  pendingChanges: { id: "1", change: "{}", requestedBy: "ana@corp.example", requestedAt: 1 },
  security: { id: 1, settings: "{}" },
};

/**
 * What a restore changes on purpose, so that nothing is done twice. If a new table holds work that
 * is waiting, `disarm` must stop it, and its columns then belong here.
 */
const disarmed: Record<string, string[] | "emptied" | "added to"> = {
  activityLog: ["epoch", "restoredThrough", "restoredAt"],
  audit: "added to",
  automation: ["settings"],
  backfillBoundaries: ["since"],
  credentials: ["suspendedAt"],
  grants: ["state", "deadline", "sealedCodes", "linkDigest", "note"],
  jobs: ["dueAt"],
  pendingChanges: "emptied",
  queuedMail: "emptied",
  reports: ["status", "delivery", "mail"],
  revisions: ["revision"],
  watchedAccounts: ["restoredAt"],
  webhooks: ["progress", "lastResult"],
};

/** By the database's own catalogue and plain SQL, and not by the backup's idea of either. */
async function contentsOf(db: Db) {
  const { rows: tables } = await (
    isPostgres(db)
      ? sql<{ name: string }>`select tablename as name from pg_tables where schemaname = 'public'`
      : sql<{ name: string }>`select name from pragma_table_list
          where type = 'table' and name not like 'sqlite%'`
  ).execute(db);
  const contents: Record<string, string[]> = {};
  for (const { name } of tables.filter(({ name }) => name !== "migrations")) {
    const changed = Array.isArray(disarmed[name]) ? disarmed[name] : [];
    const { rows } = await sql<object>`select * from ${sql.id(name)}`.execute(db);
    const kept = (row: object) => Object.keys(row).filter((column) => !changed.includes(column));
    contents[name] = rows.map((row) => JSON.stringify(row, kept(row).sort())).sort();
  }
  return contents;
}

test("every table has its rows after a backup and a restore", async () => {
  const { db, env, madeAt: now } = await storedRelease(newest);
  await migrate(db, now);
  for (const [table, row] of Object.entries(extraRows)) await insertRow(db, table, row);
  const before = await contentsOf(db);
  const withoutRows = Object.keys(before).filter((table) => before[table]!.length === 0);
  expect(withoutRows, "Give each of these tables a row in extraRows").toEqual([]);
  const target = await freshStorage();
  onTestFinished(target.remove);
  const settings = readSettings(target.env);
  const file = join(target.folder, "backup.gz");

  await backUp(readSettings(env), file, now);
  await restore(settings, file, {
    now,
    by: "root",
    keepTokens: false,
    resources: mirroredResources,
  });

  const copy = await openStorageWith(settings, async () => {});
  onTestFinished(() => copy.db.destroy());
  const after = await contentsOf(copy.db);
  expect(Object.keys(after).sort()).toEqual(Object.keys(before).sort());
  for (const [table, rows] of Object.entries(before)) {
    const change = disarmed[table];
    if (change === "added to") expect(after[table], table).toEqual(expect.arrayContaining(rows));
    else expect.soft(after[table], table).toEqual(change === "emptied" ? [] : rows);
  }
});
