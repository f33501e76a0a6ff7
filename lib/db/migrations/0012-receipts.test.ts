import { sql } from "kysely";
import { expect, test } from "vitest";
import { connect } from "@/lib/db/engine/database";
import { applyMigrations } from "@/lib/db/migrate";

test("requests from before the upgrade keep their order, and compete with newer ones", async () => {
  const db = connect({ file: ":memory:" });
  await db
    .transaction()
    .execute((trx) =>
      applyMigrations(trx, 0, ["0001-foundation", "0002-incident-mirror", "0003-response"]),
    );
  const unblock = { command: "unblockAddress", parameters: { address: "203.0.113.9" } };
  const stored = [
    ["action", unblock, "203.0.113.9", "digest"],
    ["reboot", { delayMinutes: 0 }, "FIN-LT-014", "digest"],
    ["release", {}, "FIN-LT-014", null],
  ] as const;
  for (const [time, [kind, options, label, digest]] of stored.entries()) {
    await sql`insert into operations (id, account, accounts, kind, options, title, state, reason,
        "requestedBy", "requestedByKey", "requestedAt", "requestDigest", "searchText")
      values (${kind}, 'a', '["a"]', ${kind}, ${JSON.stringify(options)}, '', 'awaitingApproval', '',
        'ana', 'ana', ${100 - time}, ${digest}, '')`.execute(db);
    await sql`insert into "operationTargets" ("operationId", position, account, id, label, outcome)
      values (${kind}, 0, 'a', 'pc', ${label}, 'pending')`.execute(db);
  }

  await db.transaction().execute((trx) => applyMigrations(trx, 0, ["0012-receipts"]));

  const rows = await db
    .selectFrom("operations")
    .innerJoin("operationTargets", "operationId", "operations.id")
    .select(["kind", "subject", "needsRequester"])
    .orderBy("sequence")
    .execute();
  await db.destroy();
  expect(rows).toEqual([
    { kind: "release", subject: null, needsRequester: 0 },
    { kind: "reboot", subject: "reboot:pc", needsRequester: 1 },
    { kind: "action", subject: "block:203.0.113.9", needsRequester: 1 },
  ]);
});
