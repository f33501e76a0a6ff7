import { sql } from "kysely";
import { expect, test } from "vitest";
import { connect } from "@/lib/db/engine/database";
import { deviceDomains } from "./0019-device-domains";

test("stored devices get the key of their domain", async () => {
  const db = connect({ file: ":memory:" });
  await sql`create table devices (account text, id text, item text)`.execute(db);
  for (const [id, domain] of ["North.Example.", "WORKGROUP", null].entries())
    await sql`insert into devices values ('a', ${id}, ${JSON.stringify({ domain })})`.execute(db);

  for (const step of deviceDomains(sql`text`)) await step.execute(db);

  const rows = await db.selectFrom("devices").select("domainKey").orderBy("id").execute();
  await db.destroy();
  expect(rows.map(({ domainKey }) => domainKey)).toEqual(["north.example", "", ""]);
});
