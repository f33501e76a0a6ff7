import { join } from "node:path";
import { sql } from "kysely";
import { expect, test as base } from "vitest";
import { freshStorage } from "@/testing/storage";
import { connect, inTransaction, DEFAULT_TIMEOUTS, type Db } from "./database";
import { SharedFlags } from "./shared-flags";

const add = (db: Db, word: string) => sql`insert into words values (${word})`.execute(db);

async function words(db: Db) {
  const { rows } = await sql<{ word: string }>`select word from words order by rowid`.execute(db);
  return rows.map(({ word }) => word);
}

const test = base.extend<{ threads: { web: Db; jobs: Db; flags: SharedFlags } }>({
  threads: async ({}, use) => {
    const storage = await freshStorage({ sqlite: true });
    const flags = new SharedFlags();
    const open = () => connect({ file: join(storage.folder, "db") }, DEFAULT_TIMEOUTS, flags);
    const [web, jobs] = [open(), open()];
    await sql`create table words (word text)`.execute(web);
    await use({ web, jobs, flags });
    await Promise.all([web.destroy(), jobs.destroy()]);
    await storage.remove();
  },
});

test("reads go on while a write waits for another connection, and that write is next", async ({
  threads: { web, jobs, flags },
}) => {
  let waiting: Promise<unknown> | undefined;
  await inTransaction(jobs, "words", async (trx) => {
    await add(trx, "first batch");
    waiting = add(web, "request");
    await expect.poll(() => flags.get("writerIsWaiting")).toBe(true);
    expect(await words(web)).toEqual([]);
  });

  await Promise.all([add(jobs, "second batch"), waiting]);

  expect(await words(web)).toEqual(["first batch", "request", "second batch"]);
});

test("nobody reads or joins a transaction that is then undone", async ({ threads: { web } }) => {
  let others: Promise<[string[], unknown]> | undefined;
  const undone = inTransaction(web, "words", async (trx) => {
    await add(trx, "undone");
    others = Promise.all([words(web), add(web, "kept")]);
    await new Promise(setImmediate);
    throw new Error("Changed my mind");
  });

  await expect(undone).rejects.toThrow("Changed my mind");
  expect((await others)?.[0]).not.toContain("undone");
  expect(await words(web)).toEqual(["kept"]);
});
