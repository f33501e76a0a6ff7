import { expect } from "vitest";
import { DAY } from "@/lib/model/time/time";
import { acceptRisk } from "@/lib/server/patches/accepted-risks";
import { patchProfile } from "@/testing/accounts";
import { postureTest, type InProcess } from "@/testing/in-process";
import { withMailServer, type MailServer } from "@/testing/mail-server";
import { admin } from "@/testing/operations";
import { requestReport, requestReports } from "./making";
import { dropReport, oneReport, sendOne, sendSeveral } from "./sending";

const test = postureTest.extend<{ smtp: MailServer }>(withMailServer);

const month = "2026-11";
const contacts = [{ name: "A", email: "boss@north.example", receivesReports: true }];

async function made(parapet: InProcess) {
  await patchProfile(parapet.as(admin), { contacts });
  await parapet.pass();
  const { account, id } = await requestReport(parapet.as(), parapet.north.accountId, { month });
  await parapet.pass();
  return { account, id };
}

const makeMissing = async (parapet: InProcess) =>
  (await requestReports(parapet.as(), { month, accounts: "all" })).started;

test("a report that names another account is not sent with others, and tells only those who reach it", async ({
  parapet,
}) => {
  const { north, harbour, services } = parapet;
  await parapet.connect(harbour);
  const reason = `The same till as at ${harbour.name.toUpperCase()}.`;
  const until = services.now() + DAY;
  await acceptRisk(parapet.as(), north.accountId, {
    kind: "cve",
    value: "CVE-2099-1001",
    reason,
    until,
  });
  const key = await made(parapet);

  expect(await sendSeveral(parapet.as(), [key])).toMatchObject({
    queued: [],
    skipped: [{ reason: expect.stringContaining(`names another account, ${harbour.name}.`) }],
  });
  const limited = parapet.as({ scope: [north.accountId] });
  expect((await oneReport(limited, key)).review.warnings).toEqual([]);
});

test("a month is the same month after its account's zone has changed", async ({ parapet }) => {
  await sendOne(parapet.as(), await made(parapet), {});
  await patchProfile(parapet.as(admin), { timeZone: "Pacific/Auckland" });

  expect(await makeMissing(parapet)).toBe(0);
  expect((await oneReport(parapet.as(), await made(parapet))).review).toMatchObject({
    isRepeat: true,
    warnings: ["Another report for this period has been sent."],
  });
});

test("of two reports for one month that were reviewed at once, one is sent", async ({
  parapet,
}) => {
  const keys = [await made(parapet), await made(parapet)];

  const results = await Promise.allSettled(
    keys.map((key) => sendOne(parapet.as(), key, { again: false })),
  );

  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("a report made during the first sync says so, and a batch replaces it once that has ended", async ({
  parapet,
}) => {
  const key = await made(parapet);
  // As it is before an account's first read, with the next one not due yet.
  await parapet.services.db.deleteFrom("syncStates").execute();
  await dropReport(parapet.as(), key);
  const early = await requestReport(parapet.as(), key.account, { month });
  await parapet.pass(0);

  expect((await oneReport(parapet.as(), early)).review.warnings).toEqual([
    "It was made before the account's first sync had ended, so make it again.",
  ]);
  expect(await makeMissing(parapet)).toBe(0);
  await parapet.pass(DAY);
  expect([await makeMissing(parapet), await makeMissing(parapet)]).toEqual([1, 0]);
});
