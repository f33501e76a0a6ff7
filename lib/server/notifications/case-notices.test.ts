import { expect } from "vitest";
import { webhookInput } from "@/lib/model/notifications/webhook";
import { MINUTE } from "@/lib/model/time/time";
import { changeCase } from "@/lib/server/cases/changes";
import { makeCase } from "@/lib/server/cases/membership";
import type { InProcess } from "@/testing/in-process";
import { withMailServer, type MailServer } from "@/testing/mail-server";
import { critical, hook, settle, test as base, toldTo } from "@/testing/notifications";
import { admin, withEntities } from "@/testing/operations";
import { createWebhook } from "./webhooks";

const test = base.extend<{ smtp: MailServer }>({
  ...withMailServer,
  env: ({ smtp }, use) => use(smtp.env),
});

async function raise(parapet: InProcess, ...incidents: [summary: string, threatScore: number][]) {
  for (const [summary, threatScore] of incidents) {
    parapet.advance(1_000);
    await parapet.upstream.addIncident(
      critical(parapet, summary, { threatScore, ...withEntities }),
    );
  }
  await settle(parapet);
}

function mailTo(parapet: InProcess, events: string[]) {
  const input = webhookInput.parse({ format: "email", to: ["desk@corp.example"], events });
  return createWebhook(parapet.as(admin), input);
}

test("a case is one mail, and another only when it gets worse or has a ticket", async ({
  parapet,
  smtp,
  receiver,
}) => {
  await settle(parapet);
  await mailTo(parapet, ["caseOpened", "criticalIncident"]);
  await hook(parapet, receiver);

  await raise(parapet, ["Beacon", 7], ["Obfuscated script", 8]);
  await raise(parapet, ["Second beacon", 7]);
  await raise(parapet, ["Ransomware: encryption", 10], ["Backups deleted", 9]);
  await raise(parapet, ["Credentials read", 9]);
  const key = { account: parapet.north.accountId, id: "1" };
  await changeCase(parapet.as(), key, { ticket: "[ID:88213]" });
  await settle(parapet);
  await raise(parapet, ["Logs cleared", 9]);

  expect(smtp.subjects()).toEqual([
    "New case 1: Obfuscated script on FIN-LT-014 (Northmill)",
    "Case 1 is now critical: Ransomware on FIN-LT-014 (Northmill)",
    "[ID:88213] Case 1: Ransomware on FIN-LT-014 (Northmill)",
    "[ID:88213] Case 1 has 1 more critical incident: Ransomware on FIN-LT-014 (Northmill)",
  ]);
  expect(smtp.received()[0]?.text).toContain(`http://localhost:3000/cases/${key.account}/1\n`);
  expect(await toldTo(parapet)).toHaveLength(4);
  expect(receiver.received.map(({ json }) => json.event)).toEqual(
    Array(4).fill("criticalIncident"),
  );
});

test("an incident that is no worse pages nobody once its case is acknowledged", async ({
  parapet,
  smtp,
}) => {
  await settle(parapet);
  await raise(parapet, ["Ransomware", 10], ["Backups deleted", 9]);
  const key = { account: parapet.north.accountId, id: "1" };
  await changeCase(parapet.as(), key, { comment: "On it", ticket: "Ticket#7" });
  await settle(parapet);
  await mailTo(parapet, ["caseOpened", "criticalIncident", "targetMissed"]);

  await raise(parapet, ["Credentials read", 9]);
  await settle(parapet, 20 * MINUTE);
  expect(smtp.subjects()).toEqual([]);

  await settle(parapet, 240 * MINUTE);
  expect(smtp.subjects().sort()).toEqual([
    "Ticket#7 Not closed in time: Backups deleted (Northmill)",
    "Ticket#7 Not closed in time: Ransomware (Northmill)",
  ]);
});

test("a case of backfill is announced only once something new joins it", async ({
  parapet,
  upstream,
}) => {
  const timestamp = new Date(parapet.services.now() - 60 * MINUTE).toISOString();
  const old = { summary: "Old", threatScore: 10, timestamp, lastUpdateTime: timestamp };
  await upstream.addIncidents(2, { ...old, ...withEntities });
  const alone = await upstream.addIncident({
    ...old,
    entities: {},
    threatDetails: {},
    threatMetadata: [],
    description: "",
    user: "x",
  });
  await settle(parapet);
  await makeCase(parapet.as(), alone.account, { incidents: [alone.id] });
  await settle(parapet);
  expect(await parapet.ids({ q: "case:none" })).toEqual([]);
  expect(await toldTo(parapet)).toEqual([]);

  await raise(parapet, ["Ransomware", 9]);

  expect(await toldTo(parapet)).toEqual(["New case 1: Old on FIN-LT-014"]);
});
