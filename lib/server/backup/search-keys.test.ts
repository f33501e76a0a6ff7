import { sql } from "kysely";
import { expect, test } from "vitest";
import { blockedAddressSource } from "@/lib/db/actions/blocked-addresses";
import { auditSource } from "@/lib/db/audit/audit";
import { deviceSource } from "@/lib/db/devices/device-list";
import { incidentSource } from "@/lib/db/incidents/incident-list";
import { ListQuery } from "@/lib/db/lists/query";
import type { ListSource } from "@/lib/db/lists/source";
import { migrate } from "@/lib/db/migrate";
import { operationSource } from "@/lib/db/operations/operation-list";
import { parseSearch } from "@/lib/model/search/parse";
import { firstRelease } from "@/testing/released-database";

const md5 = "5f1c09ab77e24d0c9b3e61a8d2f04c17";

test("what the first release stored is found by network and by any spelling, and its searches still work", async () => {
  const db = await firstRelease();
  const first = (table: string) => sql`id = (select min(id) from ${sql.table(table)})`;
  const long = JSON.stringify({ description: `${"x ".repeat(11_000)}Late[.]Example` });
  const step = { kind: "action", options: { parameters: { address: "192.0.2.77" } } };
  const containment = JSON.stringify({ hashes: [md5.toUpperCase()], steps: [step] });
  const q = 'score:>5 -host:>m,ws-1 address:10.20,10.0.0.1 "host:>m" severity:high, beacon';
  for (const statement of [
    sql`update devices set "addressKey" = '2001:0db8:0:0:0:0:0:0019', "hostKey" = 'ws-9'
      where ${first("devices")}`,
    sql`update audit set "addressKey" = '::ffff:192.0.2.77' where ${first("audit")}`,
    sql`insert into "incidentTerms" select account, id, 'address', '2001:db8:0::0019', 'x'
      from incidents where ${first("incidents")}`,
    sql`update "mirrorRecords" set raw = ${long} where resource = 'incidents' and ${first("incidents")}`,
    sql`insert into "blockedAddresses"
      values ('a', '::ffff:c000:24d', 0, 'blocked', 'source', '', '{}')`,
    sql`update operations set kind = 'contain', options = ${containment} where ${first("operations")}`,
    sql`insert into views values ('v', 'incidents', 'Odd', 'a', 0, '"all"', ${JSON.stringify({ q })})`,
  ])
    await statement.execute(db);

  await migrate(db, 0);

  const total = async (source: ListSource, text: string) => {
    const search = parseSearch(text, source.list, { now: 0, me: "" });
    const caller = { db, actor: { id: "1" } };
    return (await ListQuery.open(caller, source, { scope: "all", now: 0 }, search)).total();
  };
  expect(await total(deviceSource, "ip:2001:db8::19 ip:2001:db8::10/124")).toBe(1);
  expect(await total(incidentSource, "ip:2001:db8::19 ip:2001:db8::10/124 late.example")).toBe(1);
  for (const source of [auditSource, blockedAddressSource, operationSource])
    expect(await total(source, "ip:192.0.2.77 ip:192.0.2.76/31")).toBe(1);
  expect(await total(operationSource, `hash:${md5} ${md5}`)).toBe(1);
  expect(
    await db.selectFrom("devices").select("hostOrder").where("hostKey", "=", "ws-9").execute(),
  ).toEqual([{ hostOrder: "ws-00000009" }]);
  const views = await db.selectFrom("views").select("settings").where("id", "=", "v").execute();
  expect(views.map(({ settings }) => JSON.parse(settings).q)).toEqual([
    'score:>5 -host:">m",ws-1 address:"10.20",10.0.0.1 "host:>m" severity:high beacon',
  ]);
});
