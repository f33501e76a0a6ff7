import { sql } from "kysely";
import { test as base, expect } from "vitest";
import { countsOf } from "@/lib/db/lists/counts";
import { like } from "@/lib/db/lists/words";
import { freshStorage } from "@/testing/storage";
import { connect, inTransaction, isPostgres, type Db } from "./database";
import { Searcher } from "./searcher";

const test = base.extend<{ db: Db }>({
  db: async ({}, use) => {
    const { env, folder, remove } = await freshStorage();
    const db = connect(env.DATABASE_URL ? { url: env.DATABASE_URL } : { file: `${folder}/db` });
    await sql`create table revisions (list text, revision integer)`.execute(db);
    await use(db);
    await db.destroy();
    await remove();
  },
});

const HOUR = 3_600_000;
/** Ends only if it is stopped, which on SQLite happens inside `like`. */
const endless = sql`with recursive upto(word) as (
  select 'a' union all select word from upto where ${like("word", ["", ""])}
) select count(*) from upto`;
const quick = sql`select 1 as one`;
const statusOf = (error: { body?: { status: number } }) => error.body?.status ?? error;

function searcherFor(db: Db, id: string, maxMs = HOUR) {
  const leaving = new AbortController();
  const searcher = new Searcher(db, { actor: { id }, signal: leaving.signal }, maxMs);
  return Object.assign(searcher, { hangUp: () => leaving.abort() });
}

test("one person's endless searches hold up neither another's nor a write, and end when they hang up", async ({
  db,
}) => {
  const ana = searcherFor(db, "ana");
  const searches = Array.from({ length: 12 }, () => ana.read(endless.compile(db)).catch(statusOf));
  const running = async () => {
    const { rows } = await sql`select 1 from pg_stat_activity where state = 'active'
      and datname = current_database() and query like 'with recursive%'`.execute(db);
    return rows.length;
  };
  if (isPostgres(db)) await expect.poll(running).toBe(4);

  expect(await searcherFor(db, "bo").read(quick.compile(db))).toEqual([{ one: 1 }]);
  await inTransaction(db, "test", (trx) => sql`insert into revisions values ('a', 1)`.execute(trx));

  ana.hangUp();
  expect(await Promise.all(searches)).toEqual(Array(12).fill(499));
  if (isPostgres(db)) expect(await running()).toBe(0);
  expect(await searcherFor(db, "ana").read(quick.compile(db))).toEqual([{ one: 1 }]);
});

test("a search is stopped at its time limit, which its statements share until it is renewed", async ({
  db,
}) => {
  const searcher = searcherFor(db, "ana", 200);
  await expect(searcher.read(endless.compile(db))).rejects.toMatchObject({
    body: { status: 422, detail: expect.stringContaining("The search was stopped after") },
  });
  const admit = searcher.queued(quick.compile(db));
  expect(await admit(async () => "ran").catch(statusOf)).toBe(422);

  searcher.renew();
  expect(await admit(async () => "ran")).toBe("ran");
});

test("a count is shared, and made again for the others if whoever began it hangs up", async ({
  db,
}) => {
  const query = quick.compile(db);
  const ana = searcherFor(db, "ana");
  let begun = 0;
  const first = countsOf(db, query, "incidents", (start) =>
    ana.queued(endless.compile(db))((read) => (begun++, start(read))),
  ).catch(statusOf);
  await expect.poll(() => begun).toBe(1);
  const second = countsOf(db, query, "incidents", searcherFor(db, "bo").queued(query));
  await quick.execute(db);

  ana.hangUp();

  expect([await first, await second]).toEqual([499, [{ one: 1 }]]);
  expect(await countsOf(db, query, "incidents", () => Promise.reject())).toEqual([{ one: 1 }]);
});
