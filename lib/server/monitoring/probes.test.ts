import { sql } from "kysely";
import { expect, onTestFinished } from "vitest";
import { inTransaction, isPostgres, type Db } from "@/lib/db/engine/database";
import { respond } from "@/lib/server/core/http/respond";
import { shareServices } from "@/lib/server/core/shared-services";
import { test as base } from "@/testing/in-process";
import { ready } from "./probes";

const test = base.extend<{ db: Db }>({
  db: async ({ parapet }, use) => {
    parapet.services.log.level = "silent";
    shareServices(parapet.services);
    onTestFinished(() => void (globalThis.parapetServices = undefined));
    await sql`create table notes (body text)`.execute(parapet.services.db);
    await use(parapet.services.db);
  },
});

/** Gives back a way to make room again. A trigger stands in for PostgreSQL's disk. */
async function fillDisk(db: Db) {
  const run = (statement: string) => sql.raw(statement).execute(db);
  if (!isPostgres(db)) {
    await run("pragma max_page_count = 1");
    return () => run("pragma max_page_count = 1000000");
  }
  const fail = "language plpgsql as 'begin raise disk_full; end'";
  await run(`create function on_row() returns trigger ${fail};
    create function on_table() returns event_trigger ${fail};
    create trigger filled before insert on notes execute function on_row();
    create event trigger filled on ddl_command_start when tag in ('CREATE TABLE')
      execute function on_table()`);
  return () => run("drop event trigger filled; drop trigger filled on notes");
}

const write = () =>
  respond(({ db }) =>
    inTransaction(db, "test", async (trx) => {
      await sql`insert into notes values (${"x".repeat(500_000)})`.execute(trx);
      return Response.json({});
    }),
  );

test("a full disk is named to the writer, and the server is not ready until there is room", async ({
  db,
}) => {
  const full = { status: 503, detail: expect.stringContaining("disk is full") };
  const makeRoom = await fillDisk(db);

  expect(await (await write()).json()).toMatchObject(full);
  expect(await (await ready()).json()).toMatchObject(full);
  expect((await ready()).status).toBe(503);

  await makeRoom();
  expect((await ready()).status).toBe(200);
  expect((await write()).status).toBe(200);
});

test("a rollback that fails does not hide why the transaction did", async ({ db }) => {
  const undoing = isPostgres(db)
    ? sql`select pg_terminate_backend(pg_backend_pid())`
    : sql`rollback`;
  const failing = inTransaction(db, "test", async (trx) => {
    await undoing.execute(trx).catch(() => undefined);
    throw new Error("The first cause");
  });

  await expect(failing).rejects.toThrow("The first cause");
});
