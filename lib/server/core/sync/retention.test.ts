import { expect } from "vitest";
import { personActor } from "@/lib/model/people/actor";
import { DAY, HOUR } from "@/lib/model/time/time";
import { servedAudit } from "@/lib/server/audit/list";
import { audited } from "@/lib/server/core/audit/audited";
import { servedEvents } from "@/lib/server/events/list";
import { postureTest as test } from "@/testing/in-process";
import { daysAgo } from "@/testing/times";

test("closed incidents and events go after 400 days and do not come back; open incidents and the audit log stay", async ({
  parapet,
  upstream,
}) => {
  const old = { timestamp: daysAgo(300), lastUpdateTime: daysAgo(300) };
  await upstream.addIncident({ ...old, id: "closed", status: "closed" });
  await upstream.addIncident({
    ...old,
    id: "closed-lately",
    status: "closed",
    lastUpdateTime: daysAgo(1),
  });
  await upstream.addIncident({ ...old, id: "open" });
  await upstream.addEvent(await upstream.addDevice(), 1);
  await audited(
    parapet.services,
    { event: "sync.started", actor: personActor("ana@corp.example"), via: "token" },
    async () => {},
  );
  await parapet.pass();

  await parapet.pass(99 * DAY);
  expect(await parapet.ids({ sort: "id" })).toEqual(["closed", "closed-lately", "open"]);
  await parapet.pass(2 * DAY);
  await parapet.pass(HOUR);
  expect(await parapet.ids({ sort: "id" })).toEqual(["closed-lately", "open"]);
  expect((await parapet.page(servedEvents)).total).toBe(1);

  await upstream.setQuirks({ unlicensed: ["events"] });
  await parapet.pass(300 * DAY);
  expect(await parapet.ids()).toEqual(["open"]);
  expect((await parapet.page(servedEvents)).total).toBe(0);
  expect((await parapet.page(servedAudit)).total).toBe(1);
});
