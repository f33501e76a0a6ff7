import { expect, onTestFinished } from "vitest";
import { addSchedule } from "@/lib/api/schedules";
import { updateAccounts } from "@/lib/db/connections/connections";
import type { RecordKey } from "@/lib/model/lists/list";
import { DAY, HOUR, MINUTE } from "@/lib/model/time/time";
import { servedAudit } from "@/lib/server/audit/list";
import { changeSchedule, createSchedule, runScheduleNow } from "@/lib/server/schedules/changes";
import { oneSchedule } from "@/lib/server/schedules/reads";
import { closeServices, openServices } from "@/lib/server/start/services";
import { patchProfile } from "@/testing/accounts";
import { backupOf, emptyPlace, secret } from "@/testing/backup";
import { openInProcess, postureTest, test as base, type InProcess } from "@/testing/in-process";
import { startMailServer, withMailServer, type MailServer } from "@/testing/mail-server";
import { admin } from "@/testing/operations";
import { pdfText } from "@/testing/pdf";
import { enrolled } from "@/testing/people";
import { requestReport, requestReports, retryMaking } from "./making";
import { pdfOf, progressOf, servedReports } from "./reads";
import { dropReport, oneReport, reviewSeveral, sendOne, sendSeveral } from "./sending";

const test = postureTest.extend<{ smtp: MailServer }>({
  ...withMailServer,
  env: ({ smtp }, use) => use({ ...smtp.env, ...secret }),
});

const month = "2026-11";
const contact = (email: string, receivesReports = true) => ({ name: "A", email, receivesReports });
const [boss, finance] = ["boss@north.example", "finance@north.example"];
const read = (parapet: InProcess, key: RecordKey) => oneReport(parapet.as(), key);

async function ready(parapet: InProcess, contacts = [contact(boss)]) {
  await patchProfile(parapet.as(admin), { contacts });
  await parapet.pass();
  const { account, id } = await requestReport(parapet.as(), parapet.north.accountId, { month });
  await parapet.pass();
  return { account, id };
}

test("a report is the same after its incidents change, and names what no font can show", async ({
  parapet,
  upstream,
}) => {
  const inMonth = { timestamp: "2026-11-10T09:00:00Z", threatScore: 10 };
  const incident = await upstream.addIncident({ ...inMonth, summary: "Ransom note \u{10400}" });
  const key = await ready(parapet);
  const text = async () =>
    pdfText(new Uint8Array(await (await pdfOf(parapet.as(), key, false)).arrayBuffer()));
  const [before, textBefore] = [await read(parapet, key), await text()];
  expect(before).toMatchObject({
    state: "ready",
    figures: { incidents: { total: 1, open: 1 } },
    missingCharacters: ["U+10400"],
    review: { warnings: ["No font has 1 character of its text, such as U+10400."] },
  });

  await upstream.setStatus(incident, "closed");
  await upstream.addIncident(inMonth);
  await parapet.pass(2 * HOUR);
  const newer = await requestReport(parapet.as(), key.account, { month });
  await parapet.pass();

  expect((await read(parapet, newer)).figures?.incidents).toMatchObject({ total: 2, open: 1 });
  expect((await read(parapet, key)).figures).toEqual(before.figures);
  expect(await text()).toEqual(textBefore);
  expect(await sendSeveral(parapet.as(), [key])).toMatchObject({
    queued: [],
    skipped: [{ reason: expect.stringContaining("A newer report") }],
  });
});

test("two people who send at once mail it once, to that account's chosen contacts alone", async ({
  parapet,
  smtp,
}) => {
  await parapet.connect(parapet.harbour);
  const elsewhere = { contacts: [contact("boss@harbour.example")] };
  await patchProfile(parapet.as(admin), elsewhere, parapet.harbour.accountId);
  const key = await ready(parapet, [contact(boss), contact("night@north.example", false)]);
  expect(smtp.seen).toEqual([]);

  const sends = await Promise.allSettled([
    sendOne(parapet.as(), key, {}),
    sendOne(parapet.as(admin), key, {}),
  ]);
  await parapet.pass();
  await parapet.pass(HOUR);

  expect(sends.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(smtp.seen).toMatchObject([
    {
      recipients: [boss],
      subject: "Security report for Northmill, November 2026",
      attachments: [
        { filename: "security-report-northmill-2026-11.pdf", mimeType: "application/pdf" },
      ],
    },
  ]);
  const { text, html, attachments } = smtp.seen[0]!;
  expect(`${text} ${html}`).not.toMatch(/harbour|http|href/i);
  const attached = await pdfText(new Uint8Array(attachments[0]!.content as ArrayBuffer));
  expect(String(attached)).toContain("Northmill");
  await expect(sendOne(parapet.as(), key, { again: true })).rejects.toThrow("sent already");
  await expect(dropReport(parapet.as(), key)).rejects.toThrow("stays on record");
  expect(
    (await parapet.page(servedAudit, { q: "event:report.mailed" }, admin)).items,
  ).toMatchObject([
    { account: key.account, target: key.id, outcome: "succeeded", details: { accepted: [boss] } },
  ]);
});

test("sending is refused with no contact, no mail server, or other contacts than were reviewed", async ({
  parapet,
}) => {
  const key = await ready(parapet, [contact(boss, false)]);
  await expect(sendOne(parapet.as(), key, {})).rejects.toThrow("no contact who receives reports");
  await patchProfile(parapet.as(admin), { contacts: [contact(boss), contact(finance)] });

  await expect(sendOne({ ...parapet.as(), mailer: null }, key, {})).rejects.toThrow(
    "No mail server is set",
  );
  await expect(sendOne(parapet.as(), key, { recipients: [boss] })).rejects.toThrow("have changed");
  const disguised = { account: "ACC-other", id: key.id };
  await expect(sendOne(parapet.as(), disguised, {})).rejects.toThrow("no such report");

  await dropReport(parapet.as(), key);
  expect((await parapet.page(servedReports)).total).toBe(0);
});

test("a mail waits out an outage, skips a contact who was removed, and is repeated only for whom it was refused", async ({
  parapet,
  smtp,
}) => {
  const key = await ready(
    parapet,
    [boss, finance, "left@north.example"].map((to) => contact(to)),
  );
  smtp.faults.set("greeting", 421);
  await sendOne(parapet.as(), key, {});
  await parapet.pass();
  expect(await progressOf(parapet.as(), undefined)).toMatchObject({
    mailing: 1,
    mailError: expect.stringContaining("answered 421"),
  });

  await patchProfile(parapet.as(admin), { contacts: [contact(boss), contact(finance)] });
  smtp.faults.clear();
  smtp.faults.set(finance, 550);
  await parapet.pass(MINUTE);
  expect(await read(parapet, key)).toMatchObject({
    delivery: "refused",
    mail: { accepted: [boss], refused: [finance] },
    review: { recipients: [finance] },
  });

  smtp.faults.clear();
  await sendOne(parapet.as(), key, {});
  await parapet.pass();
  expect(smtp.received().map(({ recipients }) => recipients)).toEqual([[boss], [finance]]);
  expect((await read(parapet, key)).delivery).toBe("sent");
});

test("a mail that the server took and never answered is sent again only when asked", async ({
  parapet,
  smtp,
}) => {
  const key = await ready(parapet);
  smtp.faults.set("data", "hang");
  await sendOne(parapet.as(), key, {});
  const sending = parapet.pass();
  await expect.poll(() => smtp.seen.length).toBe(1);
  parapet.services.mailer?.close();
  await sending;
  smtp.faults.clear();
  await parapet.pass(HOUR);

  expect([(await read(parapet, key)).delivery, smtp.seen.length]).toEqual(["unknown", 1]);
  await expect(sendOne(parapet.as(), key, {})).rejects.toThrow("may have arrived");
  await sendOne(parapet.as(), key, { again: true });
  await expect(dropReport(parapet.as(), key)).rejects.toThrow("stays on record");
  await parapet.pass();
  expect([(await read(parapet, key)).delivery, smtp.seen.length]).toEqual(["sent", 2]);
});

test("a restored copy sends nothing that was waiting", async ({ parapet, smtp }) => {
  const key = await ready(parapet);
  await sendOne(parapet.as(), key, {});
  const place = await emptyPlace(parapet, { env: { ...smtp.env, ...secret } });
  await place.restore(await backupOf(parapet));
  const copy = await place.open();

  await copy.jobs.drain();

  expect(smtp.seen).toEqual([]);
  expect(await oneReport({ ...parapet.as(), ...copy }, key)).toMatchObject({
    delivery: "unknown",
    figures: { month },
  });
});

test("a restored report that the original may have sent goes only by itself, with a warning", async ({
  parapet,
  smtp,
}) => {
  const key = await ready(parapet);
  const file = await backupOf(parapet);
  parapet.advance(HOUR);
  const place = await emptyPlace(parapet, { env: { ...smtp.env, ...secret } });
  await place.restore(file);
  const copy = { ...parapet.as(), ...(await place.open()) };
  const doubt = "It is from a restored backup, and may have been sent after that was made.";

  expect(await sendSeveral(copy, [key])).toEqual({
    queued: [],
    skipped: [{ ...key, reason: `${doubt} Open this one to send it anyway.` }],
  });
  expect((await oneReport(copy, key)).review).toMatchObject({ refusal: null, warnings: [doubt] });
});

test("a report that failed says why, and can be tried again", async ({ parapet }) => {
  const { db } = parapet.services;
  const key = await requestReport(parapet.as(), parapet.north.accountId, { month });
  await updateAccounts(db, [key.account], { enabled: 0 });
  await parapet.pass();
  await updateAccounts(db, [key.account], { enabled: 1 });
  await expect(pdfOf(parapet.as(), key, false)).rejects.toThrow(
    "It could not be made. Its account was switched off or removed.",
  );

  await retryMaking(parapet.as(), key);
  await parapet.pass();

  expect(await read(parapet, key)).toMatchObject({ state: "ready", failure: null });
});

test("a schedule makes each account's last whole month in its own zone, once, and mails none", async ({
  parapet,
  smtp,
}) => {
  const owner = await enrolled(parapet, "owner", "admin");
  await parapet.connect(parapet.harbour);
  await patchProfile(owner, { timeZone: "America/Los_Angeles", contacts: [contact(boss)] });
  const year = new Date().getUTCFullYear() + 1;
  await parapet.pass(Date.UTC(year, 2, 1) - HOUR - parapet.services.now());
  const input = { name: "Monthly", kind: "report", cron: "0 2 1 * *", timeZone: "UTC" };
  const { id } = await createSchedule(owner, addSchedule.body.parse(input));
  const months = async () =>
    (await parapet.page(servedReports, { sort: "period" })).items.map(
      ({ account, month, state }) => [account, month, state],
    );

  await parapet.pass(3 * HOUR);
  await parapet.pass(3 * MINUTE);
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  expect(await months()).toEqual([
    [north, `${year}-01`, "ready"],
    [harbour, `${year}-02`, "ready"],
  ]);
  expect((await oneSchedule(owner, id)).runs).toMatchObject([
    {
      detail: `Started 2 reports. February ${year} had not ended yet for 1 account. Choose a later time.`,
    },
  ]);

  await parapet.pass(DAY);
  const { runs } = await runScheduleNow(owner, id);
  expect(runs[0]?.detail).toBe("Started 1 report. 1 account had one already.");
  expect(smtp.seen).toEqual([]);
  await expect(changeSchedule(owner, id, { kind: "scan" })).rejects.toThrow("cannot be changed");
  await expect(changeSchedule(owner, id, { q: "" })).rejects.toThrow("q: is only for a scan");
});

const BATCH = process.env.TEST_LONG ? 200 : 20;

// A server that loses its database for good in mid-work has, to all others, crashed.
base(`crashes in a batch of ${BATCH} make and mail none twice`, { timeout: 300_000 }, async () => {
  const smtp = await startMailServer();
  const parapet = await openInProcess(smtp.env, { managed: BATCH - 1 });
  onTestFinished(async () => void (await Promise.all([parapet.close(), smtp.close()])));
  await parapet.connect(parapet.provider);
  await parapet.pass();
  const count = async (q: string) => (await parapet.page(servedReports, { q })).total;
  async function crash(isMidway: () => boolean | Promise<boolean>) {
    const doomed = await openServices(
      { ...parapet.settings, logLevel: "silent" },
      { now: parapet.services.now },
    );
    const running = doomed.jobs.drain().catch(() => undefined);
    await expect.poll(isMidway, { timeout: 200_000, interval: 5 }).toBe(true);
    await doomed.db.destroy();
    await closeServices(doomed);
    await running;
  }
  const everyAccount = { month, accounts: "all" } as const;

  const [first, second] = await Promise.all([
    requestReports(parapet.as(), everyAccount, "click"),
    requestReports(parapet.as(admin), everyAccount),
  ]);
  expect([first.started + second.started, first.existing + second.existing]).toEqual([
    BATCH,
    BATCH,
  ]);
  await crash(async () => (await count("state:ready")) >= 3);
  const midway = await progressOf(parapet.as(), undefined);
  expect([midway.making > 0, midway.making + midway.ready]).toEqual([true, BATCH]);
  expect((await requestReports(parapet.as(), everyAccount, "click")).started).toBe(first.started);
  await parapet.pass(10_000);
  expect([await count(""), await count("state:ready")]).toEqual([BATCH, BATCH]);

  const addressOf = (account: string) => `${account.toLowerCase()}@customer.example`;
  for (const { account } of first.items)
    await patchProfile(parapet.as(admin), { contacts: [contact(addressOf(account))] }, account);
  await sendSeveral(parapet.as(), first.items);
  await crash(() => {
    if (smtp.received().length >= 3) smtp.faults.set("data", "hang");
    return smtp.seen.some(({ kept }) => !kept);
  });
  expect(
    (await parapet.page(servedReports, { limit: 500 })).items.filter(
      ({ delivery }) => delivery === "sending",
    ),
  ).toHaveLength(1);
  smtp.faults.clear();
  await parapet.pass(10_000);
  expect((await sendSeveral(parapet.as(), first.items)).queued).toEqual([]);
  await parapet.pass(MINUTE);

  expect([await count("status:sent"), await count("status:unknown")]).toEqual([BATCH - 1, 1]);
  expect(smtp.seen.map(({ recipients }) => recipients.join()).sort()).toEqual(
    first.items.map(({ account }) => addressOf(account)).sort(),
  );
  const reviews = await reviewSeveral(parapet.as(), first.items);
  expect(reviews.filter(({ review }) => review.refusal?.includes("may have arrived"))).toHaveLength(
    1,
  );
});
