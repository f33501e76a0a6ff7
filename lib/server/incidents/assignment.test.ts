import { expect } from "vitest";
import { findTriage } from "@/lib/db/incidents/incident-triage";
import { addPerson } from "@/lib/server/auth/people";
import { test } from "@/testing/in-process";
import { enrolled } from "@/testing/people";
import { liveIncident } from "./detail";
import { changeIncident } from "./triage";

test("an assignment needs no upstream, and outlasts every change that is synced", async ({
  parapet,
  upstream,
}) => {
  await enrolled(parapet, "analyst", "analyst");
  const [mine, other] = await upstream.addIncidents(2);
  await parapet.pass();
  await upstream.clearCalls();

  await changeIncident(parapet.as(), mine!, { assignee: "analyst@corp.example" });
  expect(await upstream.calls()).toEqual([]);
  await upstream.changeIncident(mine!, { threatScore: 10 });
  await parapet.pass();

  expect(await parapet.ids({ q: "assignee:me score:10" })).toEqual([mine!.id]);
  expect(await parapet.ids({ q: "assignee:none" })).toEqual([other!.id]);
  expect((await changeIncident(parapet.as(), mine!, { assignee: null })).assignee).toBeNull();
});

test("a facet that was counted before an assignment is counted again", async ({
  parapet,
  upstream,
}) => {
  await enrolled(parapet, "analyst", "analyst");
  const incident = await upstream.addIncident({});
  await parapet.pass();
  const assignees = async () => (await parapet.list({ facets: "assignee" })).facets?.assignee;
  expect(await assignees()).toEqual([]);

  await changeIncident(parapet.as(), incident, { assignee: "analyst@corp.example" });

  expect(await assignees()).toMatchObject([{ value: "analyst@corp.example", count: 1 }]);
});

test("an assignee who could not work the incident is refused, and the status stays too", async ({
  parapet,
  upstream,
}) => {
  await enrolled(parapet, "viewer", "viewer");
  await addPerson(
    parapet.services,
    { email: "elsewhere@corp.example", role: "analyst", scope: ["ACC-9"] },
    null,
  );
  const key = await upstream.addIncident();

  for (const name of ["viewer", "elsewhere", "nobody"]) {
    const change = changeIncident(parapet.as(), key, {
      status: "closed",
      assignee: `${name}@corp.example`,
    });
    await expect(change).rejects.toMatchObject({ body: { status: 400, field: "assignee" } });
  }
  expect(await upstream.statusOf(key)).toBe("new");
});

test("a disposition is on the timeline and can be searched, until the incident is reopened", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addIncident();

  const closed = await changeIncident(parapet.as(), key, {
    status: "closed",
    disposition: "benign",
  });
  expect(closed).toMatchObject({
    disposition: "benign",
    comments: [{ newStatus: "closed", disposition: "benign" }],
  });
  expect(await parapet.ids({ q: "disposition:benign" })).toEqual([key.id]);

  await upstream.setStatus(key, "new");
  await parapet.pass();
  expect(await parapet.ids({ q: "disposition:none" })).toEqual([key.id]);
});

test("a disposition whose write was not answered is recovered from its comment", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addIncident();
  await upstream.setFault("errorAfterEffect", { method: "PATCH" });
  await expect(
    changeIncident(parapet.as(), key, { status: "closed", disposition: "duplicate" }),
  ).rejects.toThrow("may have");

  expect((await liveIncident(parapet.as(), key)).disposition).toBe("duplicate");
});

test("what people made of an incident outlasts the mirror", async ({ parapet, upstream }) => {
  const { db } = parapet.services;
  await enrolled(parapet, "analyst", "analyst");
  const key = await upstream.addIncident();
  const verdict = { disposition: "truePositive", assignee: "analyst@corp.example" } as const;
  await changeIncident(parapet.as(), key, { status: "closed", ...verdict });
  const before = (await findTriage(db, key.account, [key.id])).get(key.id);

  await db.deleteFrom("incidents").execute();
  await db.deleteFrom("mirrorRecords").execute();
  await parapet.pass();

  expect((await parapet.list({ q: "assignee:me disposition:truePositive" })).items).toMatchObject([
    verdict,
  ]);
  expect(before).toMatchObject({ ...verdict, changedBy: "analyst@corp.example" });
  expect((await findTriage(db, key.account, [key.id])).get(key.id)).toEqual(before);
});
