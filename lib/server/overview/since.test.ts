import { expect } from "vitest";
import { HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { changeIncident } from "@/lib/server/incidents/triage";
import { onDevices } from "@/testing/devices";
import { makeRule, noise, test } from "@/testing/rules";
import { visitOverview, whatHappened } from "./since";

test("what happened counts what was detected, closed and missed since the time, and by whom", async ({
  parapet,
  upstream,
  analyst,
}) => {
  const account = parapet.north.accountId;
  const close = (id: string) =>
    changeIncident(analyst, { account, id }, { status: "closed", disposition: "falsePositive" });
  const pc = await upstream.addDevice();
  await parapet.pass();
  await makeRule(analyst);
  await noise(parapet, "early noise");
  await noise(parapet, "carried over", { summary: "Macro" });
  await noise(parapet, "missed early", { summary: "Logon", threatScore: 10 });
  await parapet.pass();
  await parapet.pass();
  await parapet.pass(30 * HOUR);
  await close("missed early");

  parapet.advance(MINUTE);
  const since = toIso(parapet.services.now());
  for (const id of ["a", "b"]) await noise(parapet, id);
  await noise(parapet, "late", { summary: "Beacon", threatScore: 10 });
  await close("carried over");
  await onDevices(analyst, "isolate", [pc]);
  await parapet.pass();
  await parapet.pass();
  await parapet.pass(HOUR);

  const { figures, incidents } = await whatHappened(analyst, { since });
  expect(figures).toEqual({
    newIncidents: 3,
    closedByRules: 2,
    closedByPeople: 1,
    stillOpen: 1,
    missedTarget: 1,
    closedAtVendor: 0,
    responsesByRules: 0,
    responsesByPeople: 1,
  });
  expect(incidents.flatMap(({ counts }) => Object.entries(counts)).sort()).toEqual([
    ["critical", 1],
    ["low", 2],
  ]);
  await expect(whatHappened(analyst, { since: "2999-01-01T00:00:00Z" })).rejects.toThrow(
    "is in the future",
  );
});

test("what has not been read is not counted as none", async ({ analyst }) => {
  const { figures } = await whatHappened(analyst, { since: "2020-01-01T00:00:00+02:00" });
  expect(figures).toMatchObject({ newIncidents: null, missedTarget: null, responsesByRules: 0 });
});

test("each person's last visit stays while they reload or keep the page open", async ({
  admin,
  analyst,
}) => {
  const lookAt = async (time: string, person = analyst) =>
    (await visitOverview({ ...person, now: () => Date.parse(`2030-01-07T${time}Z`) })).lastVisit;
  expect(await lookAt("08:00")).toBeNull();
  expect(await lookAt("08:20")).toBeNull();
  for (const time of ["12:00", "12:00", "12:25", "12:50", "13:15"])
    expect(await lookAt(time)).toBe("2030-01-07T08:20:00.000Z");
  expect(await lookAt("13:20", admin)).toBeNull();
  expect(await lookAt("13:46")).toBe("2030-01-07T13:15:00.000Z");
});
