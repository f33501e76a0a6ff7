import { expect } from "vitest";
import { inTransaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { deleteNoticesBefore, insertNotices } from "@/lib/db/notifications/notices";
import { webhookInput } from "@/lib/model/notifications/webhook";
import { parseInput } from "@/lib/model/problem";
import { DAY, HOUR, MINUTE } from "@/lib/model/time/time";
import { Mailer } from "@/lib/server/core/mail/mailer";
import { backupOf, emptyPlace, secret } from "@/testing/backup";
import type { InProcess } from "@/testing/in-process";
import { withMailServer, type MailServer } from "@/testing/mail-server";
import { critical, test as base, settle } from "@/testing/notifications";
import { act, admin } from "@/testing/operations";
import { DELIVERY_JOB, NOTICES_LOCK } from "./queue";
import { allWebhooks, changeWebhook, createWebhook, dropWebhook, tryWebhook } from "./webhooks";

const test = base.extend<{ smtp: MailServer }>({
  ...withMailServer,
  env: ({ smtp }, use) => use({ ...smtp.env, ...secret }),
});
test.beforeEach(({ parapet }) => settle(parapet));

const [ana, ben, cy] = ["ana@corp.example", "ben@corp.example", "cy@corp.example"] as const;

function destination(parapet: InProcess, to: string[] = [ana]) {
  const events = ["criticalIncident", "requestWaiting", "scheduleFailed"];
  return createWebhook(parapet.as(admin), webhookInput.parse({ format: "email", to, events }));
}

async function raise(parapet: InProcess, summary: string, more: object = {}) {
  const incident = await parapet.upstream.addIncident(critical(parapet, summary, more));
  await settle(parapet);
  return incident;
}

const shown = async (parapet: InProcess) => (await allWebhooks(parapet.as(admin)))[0];
const about = (...summaries: string[]) =>
  summaries.map((summary) => `Critical incident: ${summary} (Northmill)`);

test("a critical incident is one mail, as text and HTML, with a link to it", async ({
  parapet,
  smtp,
}) => {
  await destination(parapet, [ana, "Ben@Corp.Example", ana]);

  const { account, id } = await raise(parapet, "Ransomware");

  const url = `http://localhost:3000/incidents/${account}/${id}`;
  expect(smtp.received()).toMatchObject([
    {
      from: { name: "Parapet", address: "parapet@corp.example" },
      recipients: [ana, ben],
      subject: "Critical incident: Ransomware (Northmill)",
      text: expect.stringContaining(`\n\nAccount: Northmill\n\nOpen in Parapet:\n${url}\n`),
      html: expect.stringContaining(`<a href="${url}"`),
    },
  ]);
  expect(await shown(parapet)).toMatchObject({
    to: [ana, ben],
    queued: 0,
    lastResult: { delivered: true },
  });
});

test("a request for approval is mailed with a link to it", async ({ parapet, smtp }) => {
  await destination(parapet);
  const block = {
    command: "blockAddress",
    parameters: { address: "198.51.100.23" },
    comment: "Scans",
  };

  const { id } = await act(parapet.as(), parapet.north.accountId, block);
  await settle(parapet);

  expect(smtp.subjects()).toEqual([
    expect.stringMatching(/^Waiting for approval: .*\(Northmill\)$/),
  ]);
  expect(smtp.received()[0]?.text).toContain(
    `Review the request:\nhttp://localhost:3000/operations/${id}`,
  );
});

test("a summary forms no header, command, ticket number, markup or link", async ({
  parapet,
  smtp,
}) => {
  await destination(parapet);

  await raise(
    parapet,
    "x\r\nBcc: a@evil.example\r\n#T=9 !!!Closed！！ [ID:123] [ID: 4] Ticket#123 T20261230.0001 =?utf-8?q?=23?= <b>https://evil.example",
    { id: "!!T20261230.0001!!" },
  );

  const [mail] = smtp.received();
  expect(mail?.recipients).toEqual([ana]);
  expect(mail?.headers.map(({ key }) => key)).not.toContain("bcc");
  expect(mail?.subject).toBe(
    "Critical incident: x Bcc: a[at]evil[.]example ♯T=9 ! ! !Closed! ! (ID[:]123) (ID: 4) Ticket♯123 T20261230[.]0001 = ?utf-8?q?=23?= ‹b›https[:]//evil[.]example (Northmill)",
  );
  for (const part of [mail?.text, mail?.html]) {
    expect(part).not.toMatch(/#|!!|\[ID|T\d{8}\.\d|<b>|evil\.example/);
    expect(part?.match(/\w+:\/\/\w+/g)).toEqual(["http://localhost"]);
  }
});

test("a server that is down for longer than notices are kept loses no mail", async ({
  parapet,
  smtp,
}) => {
  await destination(parapet);
  await smtp.close();
  await raise(parapet, "First");
  await raise(parapet, "Second");
  for (let step = 0; step < 22; step++) await parapet.pass(5 * MINUTE);
  await deleteNoticesBefore(parapet.services.db, parapet.services.now() + DAY);
  expect(await shown(parapet)).toMatchObject({
    queued: 2,
    lastLoss: null,
    lastResult: {
      detail: `The mail server at 127.0.0.1:${smtp.port} cannot be reached (ECONNREFUSED).`,
      retryAt: expect.any(String),
    },
  });

  await smtp.reopen();
  await parapet.pass(5 * MINUTE);

  expect(smtp.subjects()).toEqual(about("First", "Second"));
});

test.for([
  ["greeting", 421, "answered 421."],
  ["sender", 451, "answered 451."],
  ["sender", 550, "refused the sender (550). Check PARAPET_MAIL_FROM."],
  [ana, 450, `deferred ${ana} (450).`],
  [ana, 530, "did not accept the sign-in (530)."],
  ["data", 452, "deferred the mail (452)."],
] as const)(
  "a failure at %s with %i is shown, and delays the mail",
  async ([stage, code, detail], { parapet, smtp }) => {
    await destination(parapet);
    smtp.faults.set(stage, code);
    await raise(parapet, "Ransomware");
    expect((await shown(parapet))?.lastResult?.detail).toContain(detail);

    smtp.faults.clear();
    await parapet.pass(MINUTE);

    expect(smtp.subjects()).toEqual(about("Ransomware"));
  },
);

test("a mail that a slow server does not confirm is repeated with the same Message-ID", async ({
  parapet,
  smtp,
}) => {
  parapet.services.mailer = new Mailer(parapet.settings.mail!, 400, parapet.services.now);
  await destination(parapet);
  smtp.faults.set("data", "hang");
  await parapet.upstream.addIncident(critical(parapet, "Ransomware"));
  while (smtp.seen.length === 0) await parapet.pass(3_000);
  expect((await shown(parapet))?.lastResult?.detail).toContain("did not answer in time");

  smtp.faults.clear();
  await parapet.pass(MINUTE);

  expect(smtp.subjects()).toEqual(about("Ransomware"));
  expect(smtp.seen[0]?.messageId).toMatch(/^<[\w-]{36}@corp\.example>$/);
  expect(smtp.seen[1]?.messageId).toBe(smtp.seen[0]?.messageId);
});

test("a refused and a deferred recipient cost the third nothing, and nobody gets a mail twice", async ({
  parapet,
  smtp,
}) => {
  await destination(parapet, [ana, ben, cy]);
  smtp.faults.set(ben, 550).set(cy, 452);
  await raise(parapet, "First");
  await raise(parapet, "Second");
  expect(smtp.subjects(ana)).toEqual(about("First", "Second"));

  smtp.faults.clear();
  await parapet.pass(HOUR);

  expect(smtp.subjects(ana)).toEqual(about("First", "Second"));
  expect(smtp.subjects(ben)).toEqual([]);
  expect(smtp.subjects(cy).sort()).toEqual(about("First", "Second"));
  expect(new Set(smtp.received().map(({ messageId }) => messageId)).size).toBe(2);
  expect((await shown(parapet))?.lastLoss?.detail).toContain(`refused ${ben} (550).`);
});

test("a refused mail stays on show after the next one arrives, until a test does", async ({
  parapet,
  smtp,
}) => {
  const { id } = await destination(parapet);
  smtp.faults.set("data", 554);
  await raise(parapet, "Refused");
  const detail = "The mail server refused the mail (554).";
  expect((await shown(parapet))?.lastResult).toMatchObject({
    delivered: false,
    detail,
    retryAt: null,
  });

  smtp.faults.clear();
  await raise(parapet, "Accepted");
  expect(await shown(parapet)).toMatchObject({
    lastResult: { delivered: true },
    lastLoss: { detail },
  });

  expect((await tryWebhook(parapet.as(admin), id)).lastLoss).toBeNull();
  expect(smtp.subjects()).toEqual([...about("Accepted"), "A test from Parapet"]);
});

test("waiting mail goes at once to a corrected address, but not outside the accounts chosen by then", async ({
  parapet,
  smtp,
}) => {
  await parapet.connect(parapet.harbour);
  const { id } = await destination(parapet);
  smtp.faults.set(ana, 450);
  await raise(parapet, "First");
  await changeWebhook(parapet.as(admin), id, { to: [ben] });
  await parapet.pass(0);
  expect(smtp.subjects(ben)).toEqual(about("First"));

  smtp.faults.set(ben, 450);
  await raise(parapet, "Second");
  await changeWebhook(parapet.as(admin), id, { to: [cy], accounts: [parapet.harbour.accountId] });
  await parapet.pass(HOUR);

  expect(smtp.subjects()).toEqual(about("First"));
  expect((await shown(parapet))?.queued).toBe(0);
});

test("neither a deleted destination nor a restored backup keeps waiting mail", async ({
  parapet,
  smtp,
}) => {
  const { id } = await destination(parapet);
  smtp.faults.set(ana, 450);
  await raise(parapet, "Waiting");
  const place = await emptyPlace(parapet);

  await place.restore(await backupOf(parapet));
  await dropWebhook(parapet.as(admin), id);

  for (const { db } of [parapet.services, await place.open()])
    expect(await db.selectFrom("queuedMail").selectAll().execute()).toEqual([]);
});

test("a flood is one mail that lists all of it, and holds up no other account", async ({
  parapet,
  upstream,
  smtp,
}) => {
  await parapet.connect(parapet.harbour);
  await settle(parapet);
  await destination(parapet);
  await upstream.addIncidents(40, critical(parapet, "Worm"));
  await settle(parapet);
  await raise(parapet, "Straggler");
  await raise(parapet, "Another");
  await upstream.addIncident(critical(parapet, "Phishing", { account: parapet.harbour.accountId }));
  await settle(parapet);
  expect(smtp.subjects()).toEqual([
    "40 critical incidents (Northmill)",
    "Critical incident: Phishing (Harbour)",
  ]);

  await parapet.pass(MINUTE);

  const [flood, , rest] = smtp.received();
  expect(new Set(flood?.text?.match(/\/incidents\/\S+/g)).size).toBe(40);
  expect(rest?.subject).toBe("2 critical incidents (Northmill)");
  expect(rest?.text).toMatch(/Straggler.*Another/s);
  expect(smtp.received()).toHaveLength(3);
});

test("no mail holds two accounts, even for a notice that spans them", async ({ parapet, smtp }) => {
  const { id: subject } = await destination(parapet);
  const { db, now } = parapet.services;
  const notice = (accounts: string[], index: number) => ({
    key: `${accounts.join()}:${index}`,
    event: "scheduleFailed" as const,
    subject: { type: "schedule" as const, id: "nightly" },
    accounts,
    accountNames: accounts.join(" and "),
    title: `Schedule failed: ${accounts.join(" and ")}`,
    text: `No device in ${accounts.join(" or ")}.`,
    path: "/tasks/schedules",
  });
  const notices = [1, 2, 3, 4, 5, 6].flatMap((n) => [notice(["Alder"], n), notice(["Birch"], n)]);

  await inTransaction(db, NOTICES_LOCK, (trx) =>
    insertNotices(trx, [...notices, notice(["Alder", "Birch"], 0)], now()),
  );
  await scheduleJob(db, { kind: DELIVERY_JOB, subject }, now());
  await parapet.pass(0);

  const named = smtp
    .received()
    .map((mail) => [...new Set(JSON.stringify(mail).match(/Alder|Birch/g))]);
  expect(named).toEqual([["Alder"], ["Birch"], []]);
  expect(smtp.subjects()[2]).toBe("A schedule that failed or was missed");
});

test("without a mail server, a destination is refused with the cause", async ({ parapet }) => {
  const input = webhookInput.parse({ format: "email", to: [ana] });

  await expect(createWebhook({ ...parapet.as(admin), mailer: null }, input)).rejects.toThrow(
    "format: cannot be email. No mail server is set. Set PARAPET_SMTP_URL",
  );
  expect(await allWebhooks(parapet.as(admin))).toEqual([]);
});

test("a bad destination is refused with its field and its cause", async ({ parapet }) => {
  const refusals: [object, string][] = [
    [{}, "to: is required"],
    [{ to: ana }, "to: must be a list of e-mail addresses"],
    [{ to: [] }, "to: needs at least one address"],
    [{ to: [ana, "ben"] }, "to.1: is not an e-mail address"],
    [{ to: [`${ana}\r\nBcc: ${ben}`] }, "to.0: is not an e-mail address"],
    [{ to: [`x,${ben}`] }, "to.0: is not an e-mail address"],
    [{ to: [ana], url: "https://corp.example" }, "url: is not known here"],
    [{ format: "fax" }, "format: must be slack, teams, json or email"],
  ];
  for (const [input, refusal] of refusals)
    expect(() => parseInput(webhookInput, { format: "email", ...input }, "body")).toThrow(refusal);

  const { id } = await destination(parapet);
  await expect(
    changeWebhook(parapet.as(admin), id, { url: "https://corp.example" }),
  ).rejects.toThrow("url: is not for e-mail");
});
