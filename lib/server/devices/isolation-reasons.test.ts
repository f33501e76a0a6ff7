import { expect } from "vitest";
import { listQuery } from "@/lib/api/list-route";
import { personActor } from "@/lib/model/people/actor";
import type { Person } from "@/lib/model/people/people";
import { HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { addPerson } from "@/lib/server/auth/people";
import { audited } from "@/lib/server/core/audit/audited";
import { serveList } from "@/lib/server/core/lists/serve-list";
import { servedOperations } from "@/lib/server/core/operations/list";
import { devicesAround } from "@/lib/server/investigation/device-context";
import { activityOf } from "@/lib/server/mfa/activity";
import { ownNotices } from "@/lib/server/notifications/personal";
import { contain, infected } from "@/testing/containment";
import { onDevices } from "@/testing/devices";
import type { InProcess } from "@/testing/in-process";
import { settle, test } from "@/testing/notifications";
import { admin, md5, writes } from "@/testing/operations";
import { mirroredDevice } from "./detail";
import { moveEnd } from "./isolations";
import { servedDevices } from "./lists";

const reason = "Spread from Harbour";

/** A device in each of two accounts, each with an incident about the same file. */
async function twoAccounts(parapet: InProcess) {
  const { upstream, harbour } = parapet;
  await addPerson(parapet.services, { ...admin, scope: "all" }, null);
  await parapet.connect(harbour);
  const ours = await upstream.addDevice({ host_name: "WS-1", logged_on_users_list: ["CORP\\ana"] });
  const theirs = await upstream.addDevice({ account: harbour.accountId });
  const incident = await upstream.addIncident(infected(ours.id, "WS-1"));
  await upstream.addIncident(infected(theirs.id, "WS-2", { account: harbour.accountId }));
  await settle(parapet);
  return { ours, theirs, incident, limited: { scope: [ours.account] } };
}

test("a reason shows only to those who may read its operation", async ({ parapet }) => {
  const { ours, theirs, limited } = await twoAccounts(parapet);
  const until = toIso(parapet.services.now() + HOUR);
  await onDevices(parapet.as(admin), "isolate", [ours, theirs], { reason, until });
  await settle(parapet);
  const [incident] = (await parapet.list({ account: ours.account })).items;

  async function placesShowingIt(person: Partial<Person>) {
    const context = parapet.as(person);
    const csv = await serveList(context, servedDevices, listQuery.parse({ format: "csv" }));
    const places = {
      list: await parapet.page(servedDevices, {}, person),
      search: (await parapet.page(servedDevices, { q: "spread" }, person)).total > 0 && reason,
      csv: await (csv as Response).text(),
      detail: await mirroredDevice(context, ours),
      context: await devicesAround(context, incident!, [{ id: ours.id, match: "id" }]),
      mfa: await activityOf(context, ours.account, { username: "ana" }),
      extension: await moveEnd(context, ours, Date.parse(until)),
    };
    return Object.entries(places).flatMap(([place, shown]) =>
      JSON.stringify(shown).includes(reason) ? place : [],
    );
  }

  expect(await placesShowingIt(admin)).toEqual([
    "list",
    "csv",
    "detail",
    "context",
    "mfa",
    "extension",
  ]);
  expect(await placesShowingIt(limited)).toEqual([]);
  expect(await placesShowingIt({ role: "helpdesk" })).toEqual([]);
});

test("each part of a split request is as private as the whole", async ({ parapet }) => {
  const { ours, theirs, limited } = await twoAccounts(parapet);
  const part = { reason, otherAccounts: [theirs.account] };

  await expect(onDevices(parapet.as(limited), "isolate", [ours], part)).rejects.toMatchObject({
    body: { status: 404 },
  });
  await onDevices(parapet.as(admin), "isolate", [ours], part);
  await settle(parapet);

  expect((await parapet.page(servedOperations, {}, admin)).items).toMatchObject([
    { reason, counts: { confirmed: 1 } },
  ]);
  expect((await parapet.page(servedOperations, {}, limited)).items).toEqual([]);
  expect(await mirroredDevice(parapet.as(limited), ours)).toMatchObject({
    isolationRecord: { reason: null },
  });
});

test("what is written in one account at the end leaves out a reason that spans two", async ({
  parapet,
  upstream,
}) => {
  const { ours, theirs, limited } = await twoAccounts(parapet);
  const end = { until: toIso(parapet.services.now() + HOUR), onExpiry: "release" };
  await onDevices(parapet.as(admin), "isolate", [ours, theirs], { reason, ...end });
  await settle(parapet);
  await upstream.setFault("error", { path: "noisolation", status: 400 });

  for (const step of [HOUR, 5_000, 3 * MINUTE]) await settle(parapet, step);

  expect((await parapet.page(servedOperations, {}, limited)).items).toMatchObject([
    { kind: "release", reason: "The isolation reached its end." },
  ]);
  const { items } = await ownNotices(parapet.as(limited));
  expect(items.filter(({ event }) => event === "isolationDue")).toMatchObject([
    { text: expect.stringMatching(/^It is still isolated\. Its release failed\..*example\.$/) },
  ]);
});

test("so does the comment on an action of a containment that spans two", async ({ parapet }) => {
  const { ours, theirs, incident } = await twoAccounts(parapet);
  const actions = [{ entityId: ours.id, command: "deleteFile" }];

  await contain(parapet.as(admin), incident, { reason, devices: [ours, theirs], actions });
  await parapet.pass();

  const sent = JSON.stringify(await writes(parapet));
  expect(sent).toContain("deleteFile");
  expect(sent).not.toContain(reason);
});

test("a refused containment that spans two is audited in neither", async ({ parapet }) => {
  const { ours, theirs, incident } = await twoAccounts(parapet);
  const actions = [{ entityId: ours.id, command: "unIsolate" }];
  const attempt = {
    event: "operation.requested",
    actor: personActor(admin.email),
    via: "token",
  } as const;

  await expect(
    audited(parapet.services, { ...attempt, account: ours.account }, (note) =>
      contain({ ...parapet.as(admin), note }, incident, {
        reason,
        devices: [ours, theirs],
        actions,
      }),
    ),
  ).rejects.toMatchObject({ body: { status: 400 } });

  const records = await parapet.services.db.selectFrom("audit").selectAll().execute();
  expect(records.filter(({ details }) => details.includes(reason))).toMatchObject([
    { account: "" },
  ]);
});

test("the helpdesk cannot search devices by what incidents say of them", async ({ parapet }) => {
  await twoAccounts(parapet);
  const search = (q: string, person = {}) => parapet.page(servedDevices, { q }, person);

  expect((await search(`indicator:${md5}`)).total).toBe(2);
  for (const q of [`indicator:${md5}`, "host:x OR -indicator:5f*"]) {
    await expect(search(q, { role: "helpdesk" })).rejects.toMatchObject({
      body: { status: 403, field: "q" },
    });
  }
});
