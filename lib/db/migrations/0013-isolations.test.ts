import { sql } from "kysely";
import { expect, test } from "vitest";
import type { Db } from "@/lib/db/engine/database";
import { migrate } from "@/lib/db/migrate";
import { insertRow, releasedDatabase } from "@/testing/released-database";

const by = "ana@corp.example";
const ended = "The isolation reached its end.";
const spread = "Spread from Harbour";

async function addOperation(db: Db, id: string, kind: string, reason: string, devices: string[]) {
  const targets = devices.map((device) => device.split("/"));
  const accounts = [...new Set(targets.map(([account]) => account))];
  await insertRow(db, "operations", {
    ...{ id, kind, reason, options: "{}", title: kind, state: "done" },
    ...{ requestedBy: by, requestedByKey: by, requestedAt: 1 },
    account: accounts.length > 1 ? "" : accounts[0],
    accounts: JSON.stringify(accounts),
    searchText: `${id}\n${reason.toLowerCase()}\n${by}`,
  });
  for (const [position, [account, device]] of targets.entries()) {
    await insertRow(db, "operationTargets", {
      ...{ operationId: id, position, account, id: device, label: device },
      ...{ subject: `isolation:${device}`, outcome: "confirmed" },
    });
  }
}

test("an upgrade takes a reason that spans accounts out of what was written for one", async () => {
  const db = await releasedDatabase();
  await addOperation(db, "wide", "isolate", spread, ["north/a", "north/b", "harbour/c"]);
  await addOperation(db, "narrow", "isolate", "Phishing", ["north/a"]);
  await addOperation(db, "end-1", "release", `${ended} It was for: ${spread}`, ["north/a"]);
  await addOperation(db, "end-2", "release", `${ended} It was for: Phishing`, ["north/a"]);
  const due = `It is still isolated. Isolated by ${by}.`;
  const notices = [
    ["isolation:north:a:10", "isolationDue", `${due} Reason: ${spread}`, "/devices"],
    ["isolation:north:b:10", "isolationDue", `${due} Reason: Spread from Harb…`, "/devices"],
    ["isolation:north:a:20", "isolationDue", `${due} Reason: Phishing`, "/devices"],
    ["request:end-1", "requestWaiting", `Reason: ${spread}`, "/operations/end-1"],
  ];
  for (const [at, [key, event, text, path]] of notices.entries()) {
    const place = { account: "north", scope: '["north"]', accountNames: "North" };
    await insertRow(db, "notices", { key, at, event, text, path, title: "", ...place });
  }

  await migrate(db, 2);

  const operations = sql`select reason, "searchText" from operations where kind = 'release' order by id`;
  expect((await operations.execute(db)).rows).toEqual([
    { reason: ended, searchText: `end-1\nthe isolation reached its end.\n${by}` },
    { reason: `${ended} It was for: Phishing`, searchText: expect.stringContaining("phishing") },
  ]);
  expect(await db.selectFrom("notices").select("text").orderBy("at").execute()).toEqual([
    { text: due },
    { text: due },
    { text: `${due} Reason: Phishing` },
    { text: `Requested by ${by}. Reason: ${ended}` },
  ]);
});
