// Makes the database and the backup that every later release must be able to open.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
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
const never = "2100-01-01T00:00:00Z";
const lists = [
  ...["incidents", "actions", "devices", "events", "patches", "software", "tasks", "operations"],
  ...["mfa/grants", "cases", "rules", "watchlists", "accepted-risks", "reports"],
];
// One grey pixel.
const logo = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==",
  "base64",
);

async function until(what, isSo) {
  for (const end = Date.now() + 120_000; !(await isSo()); await delay(250))
    if (Date.now() > end) throw new Error(`Gave up waiting for ${what}`);
}

const listed = (stage, path) => until(path, async () => (await stage.json(path)).total > 0);

/** For what the `api` of a stage cannot send: a header of its own, or bytes. */
async function post(stage, token, path, body, headers = {}) {
  const response = await fetch(`${stage.url}/api/v1${path}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, ...headers },
    body,
  });
  if (!response.ok) throw new Error(`${path} answered ${await response.text()}`);
}

/** Reading it stores it, so no poll has to be waited for. */
async function addIncident(stage, members) {
  const [{ account, id }] = await stage.control("add-incidents", { members });
  await stage.api(`/accounts/${account}/incidents/${id}`);
  return id;
}

async function respond(stage, token, account) {
  const [incident] = (await stage.json(`/incidents?account=${account}&q=-status:closed`)).items;
  const path = `/accounts/${account}/incidents/${incident.id}`;
  await stage.api(path, { assignee: person.email }, "PATCH");
  const comment = JSON.stringify({ text: "Spoke to the owner" });
  await post(stage, token, `${path}/comments`, comment, { "Idempotency-Key": "first-comment" });

  const { items } = await stage.json("/devices?q=isolation:none seen:hour");
  const [kept, freed] = items.map(({ account, id }) => ({ account, id }));
  const end = { reason: "Kept for later", until: never, onExpiry: "remind" };
  await stage.api("/operations", { kind: "isolate", targets: [kept, freed], ...end });
  for (const { id } of [kept, freed]) await listed(stage, `/devices?q=id:${id} isolation:isolated`);
  await stage.api("/operations", { kind: "release", targets: [freed], reason: "It is clean" });
  await listed(stage, `/devices?q=id:${freed.id} isolation:none`);

  const calendar = { cron: "0 22 29 2 *", timeZone: "Europe/Berlin" };
  const schedule = await stage.json("/schedules", {
    name: "Leap day",
    targets: [kept],
    ...calendar,
  });
  await stage.api(`/schedules/${schedule.id}/run`, {});
  const view = { list: "incidents", name: "Critical", q: "severity:critical", shared: true };
  await stage.api("/views", view);
  await stage.api(`/accounts/${account}/mfa/grants`, {
    login: "standard",
    reason: "Lost phone",
    identityCheck: "inPerson",
    acknowledge: true,
  });
}

async function workOnCase(stage, account) {
  const cases = `/accounts/${account}/cases`;
  const incident = () => addIncident(stage, { summary: "Odd sign-in", threatScore: 2 });
  const incidents = [await incident(), await incident()];
  const { id } = await stage.json(cases, { incidents, title: "Odd sign-ins" });
  const other = await stage.json(cases, { incidents: [await incident()] });
  await stage.api(`${cases}/${id}/merge`, { case: other.id });
  await stage.api(`${cases}/${id}/incidents/${incidents[1]}`, {}, "DELETE");
  await stage.api(`${cases}/${id}`, { ticket: "T-88", comment: "Asked the customer" }, "PATCH");
  await stage.api(`${cases}/${id}/steps/call`, { done: true }, "PATCH");
}

async function automate(stage, accounts) {
  const address = "198.51.100.201";
  const action = { kind: "close", disposition: "falsePositive" };
  const about = { name: "Updater noise", reason: "Ticket 88", mode: "on" };
  const rule = await stage.json("/rules", { ...about, q: "harmless", accounts, action });
  await stage.api("/automation", { devicesInAll: 24 }, "PATCH");
  const indicators = [{ type: "address", value: address }];
  await stage.api("/watchlists", { name: "Relays", indicators, accounts });
  await stage.api("/webhooks", { format: "email", to: [person.email], events: ["watchlistHit"] });
  await addIncident(stage, { summary: "A harmless updater", threatScore: 2 });
  await addIncident(stage, { summary: "Call to a relay", threatDetails: { dstAddr: address } });
  await listed(stage, `/rules/${rule.id}/hits`);
  await listed(stage, "/incidents?q=closedBy:rule");
}

async function report(stage, token, accounts) {
  const [account] = accounts;
  const vulnerabilities = [{ cveID: "CVE-2099-1040", product: "Quillpad" }];
  await stage.api("/exploited-flaws", { vulnerabilities });
  await stage.api("/exploited-flaws/download", { fromCisa: false }, "PATCH");
  await stage.api(`/accounts/${account}/accepted-risks`, {
    kind: "cve",
    value: "CVE-2099-1040",
    reason: "The product is being replaced",
    until: never,
  });
  await stage.api("/shift-notes", { text: "All quiet", accounts });

  const contacts = [{ name: "IT", email: "it@customer.example", receivesReports: true }];
  await stage.api(`/accounts/${account}/profile`, { contacts, notes: "Call first" }, "PATCH");
  await stage.api("/branding", { name: "Keystone" }, "PATCH");
  await post(stage, token, "/branding/logo", logo);
  const month = new Date().toISOString().slice(0, 7);
  const { id } = await stage.json(`/accounts/${account}/reports`, { month });
  const path = `/accounts/${account}/reports/${id}`;
  await until("the report", async () => (await stage.json(path)).state === "ready");
  await stage.api(`${path}/send`, {});
  const monthly = { cron: "0 12 2 * *", timeZone: "UTC" };
  await stage.api("/schedules", { kind: "report", name: "Monthly reports", ...monthly });
}

/** Rows that a script cannot cause: they last only a moment, or need a fault or a browser. */
function addRareRows(db, now) {
  const first = "from incidents order by account, id limit 1";
  db.exec(`
    insert into "incidentWrites" select 'a stopped server', account, id, 1, ${now} ${first};
    insert or ignore into "ungroupedIncidents" select account, id, timestamp, 1 ${first};
    insert into "setAsideEntries" select 'rules', position, account, ${now} from activity limit 1;
    insert into visits select id, ${now}, null from people;
  `);
}

/** The backup is made from the copy, so that both are of one moment. */
async function save(live, copyDir) {
  mkdirSync(copyDir);
  const file = join(copyDir, "parapet.db");
  await live.backup(file);
  const copy = new Sqlite(file);
  addRareRows(copy, Date.now());
  copy.exec("vacuum").close();

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "parapet.db.gz"), gzipSync(readFileSync(file), { level: 9 }));
  const backup = [join(root, "bin/parapet.mjs"), "backup", join(folder, "backup.gz")];
  execFileSync(process.execPath, backup, {
    cwd: copyDir,
    env: { PARAPET_DATA_DIR: copyDir, PARAPET_SECRET: secret },
  });
}

// It takes no mail, so that some is left waiting.
const mailServer = createServer((socket) => socket.on("error", () => {}).end("421 Busy\r\n"));
await once(mailServer.listen(0, "127.0.0.1").unref(), "listening");

const stage = await openStage({
  incidents: 30,
  devices: 12,
  arrivals: 0,
  settings: {
    PARAPET_SECRET: secret,
    PARAPET_SMTP_URL: `smtp://127.0.0.1:${mailServer.address().port}`,
    PARAPET_MAIL_FROM: "parapet@corp.example",
  },
});
try {
  await stage.connect();
  await synced(stage);
  const token = stage.command(["token", "create", person.email]);
  const accounts = stage.accounts.map((one) => one.PARAPET_ACCOUNT_ID);
  await respond(stage, token, accounts[0]);
  await workOnCase(stage, accounts[0]);
  await automate(stage, accounts);
  await report(stage, token, accounts);
  // Last, and for an event that does not come, so that nothing is ever sent to it.
  const chat = { name: "Chat", format: "slack", url: "https://chat.example/hook" };
  await stage.api("/webhooks", { ...chat, events: ["scheduleFailed"] });

  const live = new Sqlite(join(stage.dataDir, "parapet.db"), { readonly: true });
  for (const table of ["queuedMail", "snapshots"])
    await until(table, () => live.prepare(`select 1 from "${table}"`).get());
  await until("the operations", async () => {
    return (await stage.json("/operations?q=state:running")).total === 0;
  });
  const totals = {};
  for (const list of lists) totals[list] = (await stage.json(`/${list}`)).total;
  await save(live, join(stage.dataDir, "copy"));
  const contents = { secret, ...person, token, madeAt: new Date().toISOString(), totals };
  writeFileSync(join(folder, "contents.json"), `${JSON.stringify(contents, null, 2)}\n`);
} finally {
  await stage.close();
}
