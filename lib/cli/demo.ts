import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { webhookInput } from "@/lib/model/notifications/webhook";
import { personActor } from "@/lib/model/people/actor";
import { roles } from "@/lib/model/people/people";
import { problem } from "@/lib/model/problem";
import { HOUR } from "@/lib/model/time/time";
import { editProfile } from "@/lib/server/accounts/changes";
import { planOnAccount } from "@/lib/server/actions/plans";
import { addPerson, existingPerson } from "@/lib/server/auth/people";
import { demoAddressOf } from "@/lib/server/auth/sign-in";
import { connect } from "@/lib/server/connections/connections";
import { audited, type AuditSubject } from "@/lib/server/core/audit/audited";
import type { Context } from "@/lib/server/core/context";
import { requestOnce } from "@/lib/server/core/operations/request";
import type { Services } from "@/lib/server/core/services";
import { readSettings } from "@/lib/server/core/settings";
import { DATABASE_FILE } from "@/lib/server/core/storage";
import { createWebhook } from "@/lib/server/notifications/webhooks";
import { setProviderName } from "@/lib/server/reports/branding";
import { presentOf, storePast } from "@/lib/server/reports/demo-history";
import { createRule } from "@/lib/server/rules/changes";
import { isReadyForAttack } from "@/lib/server/rules/demo-attack";
import { openServices, type OpenServices } from "@/lib/server/start/services";
import { EXPLOITED_LIST_PATH } from "@/simulator/endpoint/patches/exploited-list";
import { openMailbox } from "@/simulator/mail/mailbox";
import { startSimulator } from "@/simulator/start";
import { pastOf } from "./demo-history";
import { demoProfiles } from "./demo-profiles";
import { containRule, observingRule, type DemoRule } from "./demo-rules";
import { readEnvironment } from "./environment";
import { runConsole } from "./run-console";

/** Adds one person per role, and an analyst's request for the admin to approve. */
async function addDemoPeople(services: Services, account: string): Promise<void> {
  for (const role of roles)
    await addPerson(services, { email: demoAddressOf(role), role, scope: "all" }, null);

  const actor = await existingPerson(services, demoAddressOf("analyst"));
  const body = {
    command: "blockAddress",
    parameters: { address: "198.51.100.23" },
    comment: "It has tried passwords on the VPN all night.",
  };
  const subject = {
    event: "operation.requested",
    actor: personActor(actor.email),
    via: "command",
  } as const;
  await audited(services, subject, (note) =>
    requestOnce(
      { ...services, actor, address: "", note },
      { idempotencyKey: undefined, params: { account }, body },
      () => planOnAccount(services, account, body),
    ),
  );
}

async function asAdmin(
  services: Services,
  what: Pick<AuditSubject, "event" | "account">,
  change: (context: Context) => Promise<unknown>,
): Promise<void> {
  const actor = await existingPerson(services, demoAddressOf("admin"));
  await audited(services, { ...what, actor: personActor(actor.email), via: "command" }, (note) =>
    change({ ...services, actor, address: "", note }),
  );
}

function addRule(services: Services, rule: DemoRule): Promise<void> {
  return asAdmin(services, { event: "rule.added" }, (context) => createRule(context, rule));
}

async function addDemoSettings(services: Services): Promise<void> {
  for (const [account, profile] of Object.entries(demoProfiles))
    await asAdmin(services, { event: "accountProfile.changed", account }, (context) =>
      editProfile(context, account, profile),
    );
  await asAdmin(services, { event: "branding.changed" }, (context) =>
    setProviderName(context, "Keystone Security"),
  );
  const onCall = { name: "On call", format: "email", to: ["on-call@demo.example"] };
  await asAdmin(services, { event: "webhook.added" }, (context) =>
    createWebhook(context, webhookInput.parse(onCall)),
  );
  await addRule(services, observingRule);
}

/** The seeded ransomware is for the user to contain, so this rule must come after it has been read. */
async function addContainRule(services: OpenServices): Promise<void> {
  const { signal } = services.stopping;
  try {
    while (!(await isReadyForAttack(services))) await delay(250, null, { signal });
    await addRule(services, containRule);
  } catch (error) {
    if (!signal.aborted) services.log.error({ err: error }, "The contain rule was not added");
  }
}

/** It goes on from what the simulator holds, so it must come after that has been read. */
async function addPast(services: Services, account: string): Promise<void> {
  const { signal } = services.stopping;
  try {
    let present = await presentOf(services, account);
    for (; !present; present = await presentOf(services, account))
      await delay(250, null, { signal });
    await storePast(services, account, pastOf(present));
  } catch (error) {
    if (!signal.aborted) services.log.error({ err: error }, "The demo's past was not added");
  }
}

/** Marks the folder as the demo's. While a demo runs, it holds that process's id. */
const MARKER = "demo.pid";

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The simulator starts from scratch each time, so the last demo's database would not match it. */
function claimDemoFolder(folder: string): void {
  const marker = join(folder, MARKER);
  const elsewhere = "Set PARAPET_DATA_DIR to another folder.";
  mkdirSync(folder, { recursive: true });
  if (!existsSync(marker) && readdirSync(folder).length > 0) {
    throw problem(409, `${folder} holds files that are not the demo's. ${elsewhere}`);
  }
  if (existsSync(marker) && isRunning(Number(readFileSync(marker, "utf8")))) {
    throw problem(409, `Another demo is running in ${folder}. ${elsewhere}`);
  }
  writeFileSync(marker, String(process.pid));
  for (const suffix of ["", "-wal", "-shm"])
    rmSync(join(folder, DATABASE_FILE + suffix), { force: true });
}

function releaseDemoFolder(folder: string): void {
  writeFileSync(join(folder, MARKER), "");
}

export async function demo({ dev = false }: { dev?: boolean }): Promise<void> {
  // No other setting is read, so that one-click sign-in can never reach a real database or upstream.
  const { PORT, PARAPET_DATA_DIR } = readEnvironment();
  // Here the one visitor is waiting for the jobs' first sync.
  const base = readSettings({ PORT, PARAPET_DATA_DIR, PARAPET_JOBS_NICE: "0" });
  const settings = { ...base, dataDir: join(base.dataDir, "demo"), logLevel: "warn" };

  await runConsole(settings, { dev }, async () => {
    claimDemoFolder(settings.dataDir);
    const mailbox = await openMailbox();
    const { mail } = readSettings({
      PARAPET_SMTP_URL: mailbox.smtpUrl,
      PARAPET_MAIL_FROM: "parapet@demo.example",
    });
    const { url, accounts } = await startSimulator({
      incidents: 2_000,
      devices: 1_200,
      arrivalSeconds: 20,
      mailbox,
    });
    const services = await openServices(
      { ...settings, mail, kevUrl: url + EXPLOITED_LIST_PATH },
      { demo: { simulatorUrl: url }, thread: "web" },
    );
    // As if connected an hour ago, so that the latest incidents have clocks, and some are late.
    const earlier = { ...services, now: () => services.now() - HOUR };
    for (const account of accounts) await connect(earlier, { ...account, url });
    await addDemoPeople(services, accounts[0].accountId);
    await addDemoSettings(services);
    void addContainRule(services);
    for (const { accountId } of accounts) void addPast(services, accountId);
    const greeting = [
      `The Parapet demo is running at ${settings.origins[0]}`,
      "Its data is simulated, and starts afresh each time. Stop it with Ctrl+C.",
    ];
    return { services, greeting };
  });
  releaseDemoFolder(settings.dataDir);
}
