import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { freshStorage } from "@/testing/storage";
import { insertAll } from "./bulk-writes";
import { connect, inTransaction } from "./database";

test.runIf(process.env.TEST_DATABASE_URL)(
  "PostgreSQL learns a table's size each time that it has tripled, without autovacuum",
  async () => {
    const { env, remove } = await freshStorage();
    const db = connect({ url: env.DATABASE_URL! });
    onTestFinished(() => db.destroy().then(remove));
    await sql`create table "deviceParts" (account text, id text, item text)
      with (autovacuum_enabled = false)`.execute(db);
    const knownAfter = async (count: number) => {
      const row = { account: "A", id: "1", item: "x".repeat(500) };
      const added = Array.from({ length: count }, () => row);
      await inTransaction(db, "A", (trx) => insertAll(trx, "deviceParts", added));
      const { rows } = await sql<{ reltuples: number }>`
        select reltuples from pg_class where relname = 'deviceParts'`.execute(db);
      return rows[0]!.reltuples;
    };

    expect(await knownAfter(200)).toBe(200);
    expect(await knownAfter(200)).toBe(200);
    expect(await knownAfter(300)).toBe(700);
  },
);
