import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { connect, inTransaction } from "./database";

const MEGABYTE = 2 ** 20;

test("SQLite's log is copied into its file with no further write, and at once if it is long", async () => {
  const folder = mkdtempSync(join(tmpdir(), "parapet-log-"));
  const file = join(folder, "test.db");
  const db = connect({ file });
  onTestFinished(() => db.destroy().then(() => rmSync(folder, { recursive: true })));
  const write = (megabytes: number) =>
    inTransaction(db, "test", (trx) =>
      sql`insert into filler values (zeroblob(${megabytes * MEGABYTE}))`.execute(trx),
    );
  await sql`create table filler (content blob)`.execute(db);

  await write(40);
  expect(statSync(file).size).toBeGreaterThan(40 * MEGABYTE);

  await write(5);
  await expect.poll(() => statSync(file).size).toBeGreaterThan(45 * MEGABYTE);
});

test("a commit succeeds when the next transaction is already waiting", async () => {
  const folder = mkdtempSync(join(tmpdir(), "parapet-log-"));
  const db = connect({ file: join(folder, "test.db") });
  onTestFinished(() => db.destroy().then(() => rmSync(folder, { recursive: true })));
  await sql`create table filler (content integer)`.execute(db);

  const writes = [1, 2, 3].map((value) =>
    inTransaction(db, "test", (trx) => sql`insert into filler values (${value})`.execute(trx)),
  );

  expect(await Promise.allSettled(writes)).toMatchObject(Array(3).fill({ status: "fulfilled" }));
});
