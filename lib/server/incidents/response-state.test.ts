import { expect } from "vitest";
import { timelineOf } from "@/components/incidents/timeline-items";
import { revisionOf } from "@/lib/db/sync/revisions";
import { contain, infected } from "@/testing/containment";
import { postureTest, test } from "@/testing/in-process";
import { act, admin, bulk, later, withEntities } from "@/testing/operations";
import { enrolled } from "@/testing/people";
import { mirroredIncident } from "./detail";
import { changeIncident } from "./triage";

postureTest(
  "the queue follows the isolation of each incident's devices",
  async ({ parapet, upstream }) => {
    const laptop = await upstream.addDevice({ host_name: "LAPTOP", type: 2 });
    const other = await upstream.addDevice({ host_name: "LAPTOP.south.example", type: 2 });
    const endpoint = { type: "endpoint" };
    const incident = await upstream.addIncident(infected(laptop.id, "LAPTOP", { id: "own" }));
    await upstream.addIncident(infected(laptop.id, "LAPTOP", { id: "sibling" }));
    await upstream.addIncident(infected(other.id, "LAPTOP", { id: "namesake" }));
    await upstream.addIncident(infected("entity-7", "LAPTOP", { id: "named" }));
    await upstream.addIncident({
      id: "both",
      entities: { [laptop.id]: endpoint, [other.id]: endpoint },
    });
    await parapet.pass();
    const shown = async () =>
      Object.fromEntries(
        (await parapet.list({})).items.map(({ id, isolation }) => [id, isolation]),
      );
    const revision = () => revisionOf(parapet.services.db, "incidents");
    const before = await revision();

    await later(parapet, await contain(parapet.as(), incident, { devices: [laptop], scan: null }));

    expect(await shown()).toEqual({
      own: "isolated",
      sibling: "isolated",
      namesake: "none",
      named: "likely",
      both: "partly",
    });
    expect(await revision()).toBeGreaterThan(before);

    await later(
      parapet,
      await bulk(parapet.as(admin), { kind: "release", targets: [laptop], reason: "Clean" }),
    );
    expect(new Set(Object.values(await shown()))).toEqual(new Set(["none"]));
  },
);

test("the timeline has each change of assignee, made alone or in bulk", async ({
  parapet,
  upstream,
}) => {
  await enrolled(parapet, "analyst", "analyst");
  const assignee = "analyst@corp.example";
  const incident = await upstream.addIncident({});
  await parapet.pass();

  await changeIncident(parapet.as(), incident, { assignee });
  await changeIncident(parapet.as(), incident, { assignee });
  const unassign = { kind: "assign", targets: [incident], options: { assignee: null } };
  await later(parapet, await bulk(parapet.as(admin), unassign));

  const entries = timelineOf(await mirroredIncident(parapet.as(), incident));
  expect(entries.filter(({ type }) => type === "change")).toMatchObject([
    { change: { type: "arrival" } },
    { change: { type: "assignment", by: assignee, assignee } },
    { change: { type: "assignment", by: admin.email, assignee: null } },
  ]);
});

test("the timeline has the unblock that lifted its block, though made on the account", async ({
  parapet,
  upstream,
}) => {
  const incident = await upstream.addIncident(withEntities);
  await parapet.pass();
  const request = async (on: Parameters<typeof act>[1], command: string, address: string) =>
    later(parapet, await act(parapet.as(admin), on, { command, parameters: { address } }));

  await upstream.addAction({
    command: "unblockAddress",
    status: "performed",
    parameters: { address: "2001:db8::7" },
    creationTime: "2020-01-01T00:00:00Z",
  });
  await request(incident, "blockAddress", "2001:db8::7");
  await request(incident.account, "unblockAddress", "2001:db8::8");
  await request(incident.account, "unblockAddress", "2001:DB8:0::7");

  const entries = timelineOf(await mirroredIncident(parapet.as(), incident));
  expect(
    entries.flatMap((one) => (one.type === "action" && !one.action.atSource ? one.action : [])),
  ).toMatchObject([
    { command: "blockAddress" },
    {
      command: "unblockAddress",
      initiatedBy: admin.email,
      parameters: { address: "2001:DB8:0::7" },
    },
  ]);
});
