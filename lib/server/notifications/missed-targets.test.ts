import { expect, onTestFinished } from "vitest";
import { incidentActivity } from "@/lib/db/activity/activity";
import type { RecordKey } from "@/lib/model/lists/list";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { changeIncident } from "@/lib/server/incidents/triage";
import { closeServices, openServices } from "@/lib/server/start/services";
import { patchProfile } from "@/testing/accounts";
import { backupOf, emptyPlace, secret } from "@/testing/backup";
import type { InProcess } from "@/testing/in-process";
import { critical, hook, settle, test as base } from "@/testing/notifications";
import { admin } from "@/testing/operations";

const test = base.extend<{ incident: RecordKey }>({
  env: secret,
  incident: async ({ parapet, upstream, receiver }, use) => {
    await hook(parapet, receiver, { events: ["targetMissed"] });
    await settle(parapet);
    const incident = await upstream.addIncident(critical(parapet, "Ransomware"));
    await settle(parapet);
    await use(incident);
  },
});

async function logged({ db }: Services, incident: RecordKey) {
  return (await incidentActivity(db, incident)).flatMap(({ facts }) => facts.missed?.target ?? []);
}

async function runFor(parapet: InProcess, time: number, ...servers: Pick<InProcess, "services">[]) {
  for (const step of [time, 3_000, 3_000]) {
    parapet.advance(step);
    await Promise.all(servers.map(({ services }) => services.jobs.drain()));
  }
}

test("each missed target pages once, with two servers and through a reopening", async ({
  parapet,
  receiver,
  incident,
}) => {
  const second = { services: await openServices(parapet.settings, { now: parapet.services.now }) };
  onTestFinished(() => closeServices(second.services));
  await runFor(parapet, 14 * MINUTE, parapet, second);
  expect(receiver.titles()).toEqual([]);

  await runFor(parapet, MINUTE, parapet, second);
  expect(receiver.received.map(({ json }) => json)).toMatchObject([
    { event: "targetMissed", subject: { type: "incident", id: incident.id } },
  ]);

  await runFor(parapet, 4 * HOUR, second);
  for (const status of ["closed", "new"] as const)
    await changeIncident(parapet.as(), incident, { status });
  await runFor(parapet, HOUR, parapet, second);

  expect(receiver.titles()).toEqual([
    "Not acknowledged in time: Ransomware",
    "Not closed in time: Ransomware",
  ]);
  expect(await logged(parapet.services, incident)).toEqual(["acknowledge", "close"]);
});

test("a target is missed although the vendor is down", async ({
  parapet,
  upstream,
  receiver,
  incident,
}) => {
  await upstream.setFault("error", { status: 403 });
  await runFor(parapet, 16 * MINUTE, parapet);
  expect(receiver.received).toMatchObject([{ json: { subject: { id: incident.id } } }]);
});

test("a restore does not page again for what the original paged, and pages for the next target", async ({
  parapet,
  receiver,
  incident,
}) => {
  const file = await backupOf(parapet);
  await runFor(parapet, 20 * MINUTE, parapet);
  const place = await emptyPlace(parapet);
  await place.restore(file);
  const copy = { services: await place.open() };

  await runFor(parapet, MINUTE, copy);
  expect(await logged(copy.services, incident)).toEqual(["acknowledge"]);
  await runFor(parapet, 4 * HOUR, copy);

  expect(receiver.titles()).toEqual([
    "Not acknowledged in time: Ransomware",
    "Not closed in time: Ransomware",
  ]);
});

test("what a shorter target makes late pages nobody, and still can once that is undone", async ({
  parapet,
  receiver,
  incident,
}) => {
  const allow = (acknowledgeMinutes: number) =>
    patchProfile(parapet.as(admin), { targets: { critical: { acknowledgeMinutes } } });
  await runFor(parapet, 5 * MINUTE, parapet);

  await allow(1);
  await runFor(parapet, MINUTE, parapet);
  expect(await parapet.ids({ q: "due:overdue" })).toEqual([incident.id]);
  expect(receiver.titles()).toEqual([]);

  await allow(15);
  await runFor(parapet, 10 * MINUTE, parapet);
  expect(receiver.titles()).toEqual(["Not acknowledged in time: Ransomware"]);
});
