import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { connect, isPostgres, type Db } from "@/lib/db/engine/database";
import { apiClient } from "@/testing/api-client";
import { freePort, startCommand } from "@/testing/command";
import { startConsole } from "@/testing/console";
import type { Env } from "@/testing/storage";

const patiently = { timeout: 180_000, interval: 100 };
/** Each is changed five times. */
const INCIDENTS = process.env.TEST_LONG ? 2_000 : 600;
const assignees = ["admin", "analyst", "admin", "analyst"].map((name) => `${name}@corp.example`);

/** A repeated notice is dropped by its key, so a trigger notes each that a commit tried to store. */
async function noteNotices(db: Db) {
  const note = sql`insert into tried values (new.key);`;
  await sql`create table tried (key text)`.execute(db);
  if (isPostgres(db)) {
    await sql`create function note() returns trigger language plpgsql
      as 'begin ${note} return new; end'`.execute(db);
  }
  const action = isPostgres(db) ? sql`execute function note()` : sql`begin ${note} end`;
  await sql`create trigger noted before insert on notices for each row ${action}`.execute(db);
  return async () => (await sql<{ key: string }>`select key from tried`.execute(db)).rows;
}

const setups = ["SQLite", ...(process.env.TEST_DATABASE_URL ? ["two servers on PostgreSQL"] : [])];

test.for(setups)(
  "with %s, changes among kills are each in the feed once, and handled once",
  { timeout: 360_000 },
  async (setup) => {
    const parapet = await startConsole(setup === "SQLite" ? { sqlite: true } : {});
    onTestFinished(parapet.stop);
    const { DATABASE_URL: url, PARAPET_DATA_DIR: folder = "" }: Env = parapet.place.env;
    const db = connect(url ? { url } : { file: join(folder, "parapet.db") });
    onTestFinished(() => db.destroy());
    const noticesTried = await noteNotices(db);
    if (isPostgres(db)) {
      const env = { ...parapet.place.env, PORT: String(await freePort()) };
      const second = await startCommand(["serve"], { ...parapet.place, env });
      onTestFinished(async () => void (await second.stop("SIGKILL")));
    }
    const api = apiClient(parapet, parapet.tokens.admin);
    await expect.poll(async () => (await api("/incidents")).json.incomplete, patiently).toEqual([]);

    // The feed is followed while it is written, as a SIEM does.
    const feed: { kind: string; subject: { type: string; id: string } }[] = [];
    let cursor: string | undefined;
    async function changesSeen() {
      for (;;) {
        const { json } = await api(`/activity?limit=500${cursor ? `&after=${cursor}` : ""}`);
        feed.push(...json.items);
        cursor = json.cursor;
        if (json.items.length < 500) break;
      }
      return feed.filter(({ subject }) => subject.type === "incident").length;
    }
    const seen = (count: number) =>
      expect.poll(changesSeen, patiently).toBeGreaterThanOrEqual(count);

    const targets = await parapet.upstream.addIncidents(INCIDENTS, { threatScore: 10 });
    await api("/sync", { body: { list: "incidents", account: targets[0]!.account } });
    await seen(1);
    await parapet.restart("SIGKILL");
    await seen(INCIDENTS);
    for (const [round, assignee] of assignees.entries()) {
      const body = { kind: "assign", targets, options: { assignee }, reason: "Handover" };
      await api("/operations", { body });
      await seen((round + 1) * INCIDENTS + 1);
      if (round === 1) await parapet.restart("SIGKILL");
      await seen((round + 2) * INCIDENTS);
    }

    const stories = new Map(targets.map(({ id }) => [id, new Array<string>()]));
    for (const { kind, subject } of feed) stories.get(subject.id)?.push(kind);
    const story = ["incident.created", ...assignees.map(() => "incident.assigned")];
    expect(new Set([...stories.values()].map(String))).toEqual(new Set([String(story)]));
    // They share a file, so they also fill cases of 1,000, and each of those is one notice.
    const cases = process.env.TEST_LONG ? [1_000, 1_000] : [600];
    const notices = INCIDENTS + cases.length;
    await expect.poll(async () => (await noticesTried()).length, patiently).toBe(notices);
    expect(new Set((await noticesTried()).map(({ key }) => key)).size).toBe(notices);
    expect((await api("/cases")).json.items).toMatchObject(
      cases.map((incidentCount) => ({ incidentCount })),
    );
  },
);
