import { mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql, type RawBuilder } from "kysely";
import { test as base, expect } from "vitest";
import { messageOf } from "@/lib/model/problem";
import { connect, inTransaction, isOutage, type Db } from "./database";
import { Searcher, stopPoint } from "./searcher";

const test = base.extend<{ file: string; db: Db }>({
  file: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "parapet-reader-"));
    await use(join(folder, "test.db"));
    rmSync(folder, { recursive: true });
  },
  db: async ({ file }, use) => {
    const db = connect({ file });
    await sql`create table notes (body text)`.execute(db);
    await use(db);
    await db.destroy();
  },
});

const aside = (db: Db, statement: RawBuilder<unknown>) =>
  new Searcher(db, { actor: { id: "ana" } }).read(statement.compile(db));
const notes = sql`select body from notes`;
const add = (db: Db, body: string) => sql`insert into notes values (${body})`.execute(db);

test("the database answers others while a statement is read aside", async ({ db }) => {
  const order: string[] = [];
  const long = aside(
    db,
    sql`with recursive upto(n) as (select 1 union all select n + 1 from upto where n < 100000)
      select count(*) as count from upto`,
  ).finally(() => order.push("aside"));
  await add(db, "meanwhile").then(() => order.push("write"));

  expect(await long).toEqual([{ count: 100_000 }]);
  expect(order).toEqual(["write", "aside"]);
});

test("it sees all that was committed, and a transaction's writes only from within", async ({
  db,
}) => {
  expect(await aside(db, notes)).toEqual([]);
  await inTransaction(db, "test", async (trx) => {
    await add(trx, "one");
    expect([await aside(trx, notes), await aside(db, notes)]).toEqual([[{ body: "one" }], []]);
  });
  expect(await aside(db, notes)).toEqual([{ body: "one" }]);
});

test("a statement that fails or writes is refused, and each caller gets its own answer", async ({
  db,
}) => {
  const answers = await Promise.allSettled([
    aside(db, sql`select ${"first"} as own`),
    aside(db, sql`select * from nowhere`),
    aside(db, sql`delete from notes returning body`),
    aside(db, sql`select ${"last"} as own`),
  ]);
  expect(answers).toMatchObject([
    { value: [{ own: "first" }] },
    { reason: { message: "no such table: nowhere" } },
    { reason: { code: "SQLITE_READONLY" } },
    { value: [{ own: "last" }] },
  ]);
});

test("a file that cannot be opened is an outage, which ends when the file is back", async ({
  db,
  file,
}) => {
  renameSync(file, `${file}.away`);
  await expect(aside(db, notes)).rejects.toSatisfy(isOutage);
  renameSync(`${file}.away`, file);
  expect(await aside(db, notes)).toEqual([]);
});

test("closing stops the statements that are under way, and waits for them", async ({ db }) => {
  await aside(db, notes);
  const endless = aside(
    db,
    sql`with recursive upto(n) as (select 1 union all select n + 1 from upto where ${stopPoint})
      select count(*) from upto`,
  ).catch(messageOf);
  // Behind it in the queue, so that it has begun.
  await aside(db, notes);
  await db.destroy();

  expect(await endless).toBe("The statement was stopped");
  await expect(aside(db, notes)).rejects.toThrow("have been closed");
});
