import { sql } from "kysely";
import { describe, expect, onTestFinished, test } from "vitest";
import { like } from "@/lib/db/lists/words";
import { administer, freshStorage } from "@/testing/storage";
import { connect, type Db } from "./database";
import { addTrigramIndex } from "./trigram-index";

const texts = ["c:\\temp\\run.exe", "100% of fin_01", "fin-01", "müller 東京都", "temprun"];
const expected = {
  "\\temp\\r": ["c:\\temp\\run.exe"],
  "0% of": ["100% of fin_01"],
  fin_01: ["100% of fin_01"],
  üller: ["müller 東京都"],
  東京都: ["müller 東京都"],
  ru: ["c:\\temp\\run.exe", "temprun"],
  absent: [],
};

/** `parapet` may make tables, and no extension. `owner` may do anything. */
async function database() {
  const { env, database: role, remove } = await freshStorage();
  await administer(`create role ${role}`);
  const url = env.DATABASE_URL!;
  const [owner, parapet] = [connect({ url }), connect({ url, connections: 1 })];
  onTestFinished(async () => {
    await Promise.all([owner.destroy(), parapet.destroy()]);
    await remove();
    await administer(`drop role ${role}`);
  });
  await sql`grant create on schema public to ${sql.id(role)}`.execute(owner);
  // So that a table of five rows is searched as a large one would be.
  await sql`set role ${sql.id(role)}; set enable_seqscan = off`.execute(parapet);
  await sql`create table incidents ("searchText" text collate "C")`.execute(parapet);
  await sql`insert into incidents select unnest(${texts}::text[])`.execute(parapet);
  return { owner, parapet };
}

async function searches(db: Db) {
  const search = (word: string) => sql<{ searchText: string }>`
    select "searchText" from incidents where ${like("searchText", ["", word, ""])} order by 1`;
  const found: Record<string, string[]> = {};
  for (const word of Object.keys(expected))
    found[word] = (await search(word).execute(db)).rows.map(({ searchText }) => searchText);
  const plan = await sql`explain ${search("temp")}`.execute(db);
  return { found, isIndexed: JSON.stringify(plan.rows).includes("incidentsByText") };
}

describe.runIf(process.env.TEST_DATABASE_URL)("on PostgreSQL", () => {
  test("a role that may create pg_trgm gets an index for searches", async () => {
    const { owner, parapet } = await database();

    await addTrigramIndex(owner);

    expect(await searches(parapet)).toEqual({ found: expected, isIndexed: true });
  });

  test("any other role finds the same, and gets the index once the extension is there", async () => {
    const { owner, parapet } = await database();
    const start = () => parapet.transaction().execute(addTrigramIndex);

    await start();
    expect(await searches(parapet)).toEqual({ found: expected, isIndexed: false });

    await sql`create schema "Shared extensions"; grant usage on schema "Shared extensions" to public;
      create extension pg_trgm schema "Shared extensions"`.execute(owner);
    await start();
    expect(await searches(parapet)).toEqual({ found: expected, isIndexed: true });
  });
});
