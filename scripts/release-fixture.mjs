// Makes the database and the backup that every later release must be able to open.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { synced } from "../bench/first-sync.mjs";
import { openStage, person } from "../bench/stage.mjs";
import { root } from "./run.mjs";

const { default: Sqlite } = await import("better-sqlite3-13").catch(() => import("better-sqlite3"));

const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const folder = join(root, "e2e/releases", version);
const secret = "the secret of a test fixture, and of nothing else";
const lists = "incidents actions devices events patches software tasks operations mfa/grants".split(
  " ",
);

/** One of each thing that only Parapet knows. */
async function use(stage) {
  const [incident] = (await stage.json("/incidents?q=-status:closed")).items;
  const [device] = (await stage.json("/devices?q=isolation:none seen:hour")).items;
  const { account } = incident;
  const targets = [{ account: device.account, id: device.id }];
  const end = { until: "2100-01-01T00:00:00Z", onExpiry: "remind" };
  const grant = {
    login: "standard",
    reason: "Lost phone",
    identityCheck: "inPerson",
    acknowledge: true,
  };
  await stage.api(
    `/accounts/${account}/incidents/${incident.id}`,
    { assignee: person.email },
    "PATCH",
  );
  await stage.api("/operations", { kind: "isolate", targets, reason: "Kept for later", ...end });
  await stage.api("/schedules", {
    name: "Leap day",
    targets,
    cron: "0 22 29 2 *",
    timeZone: "Europe/Berlin",
  });
  await stage.api("/views", {
    list: "incidents",
    name: "Critical",
    q: "severity:critical",
    shared: true,
  });
  await stage.api(`/accounts/${account}/mfa/grants`, grant);
  while ((await stage.json(`/devices?q=id:${device.id} isolation:isolated`)).total === 0)
    await delay(250);
  // Last, and for an event that does not come, so that nothing is ever sent to it.
  await stage.api("/webhooks", {
    name: "Chat",
    format: "slack",
    url: "https://chat.example/hook",
    events: ["scheduleFailed"],
  });
}

const stage = await openStage({
  incidents: 30,
  devices: 12,
  arrivals: 0,
  settings: { PARAPET_SECRET: secret },
});
try {
  await stage.connect();
  await synced(stage);
  await use(stage);
  const token = stage.command(["token", "create", person.email]);
  const totals = await Promise.all(
    lists.map(async (list) => [list, (await stage.json(`/${list}`)).total]),
  );

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  stage.command(["backup", join(folder, "backup.gz")]);
  const copy = join(stage.dataDir, "copy.db");
  await new Sqlite(join(stage.dataDir, "parapet.db"), { readonly: true }).backup(copy);
  writeFileSync(join(folder, "parapet.db.gz"), gzipSync(readFileSync(copy)));
  const contents = { secret, ...person, token, totals: Object.fromEntries(totals) };
  writeFileSync(join(folder, "contents.json"), `${JSON.stringify(contents, null, 2)}\n`);
} finally {
  await stage.close();
}
