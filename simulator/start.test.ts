import { expect, test } from "vitest";
import { startSimulator } from "./start";
import { simulate } from "./test-bench";

test("a busy port is reported as the listen error", async () => {
  const { url } = await simulate();
  const port = Number(new URL(url).port);

  await expect(startSimulator({ port })).rejects.toMatchObject({ code: "EADDRINUSE" });
});

test("closing ends a hanging call", async () => {
  const { control, generic, close } = await simulate();
  await control.clearCalls();
  await control.setFault("hang");
  const outcome = generic.get("/incidents").catch(() => "ended");
  await expect.poll(() => control.calls()).toMatchObject([{ status: null }]);

  await close();

  expect(await outcome).toBe("ended");
});

test("one seed gives the same incidents, and another seed gives others", async () => {
  const seeded = async (seed: number) =>
    (await simulate({ incidents: 40, seed })).control.incidents();

  expect(await seeded(7)).toEqual(await seeded(7));
  expect(await seeded(7)).not.toEqual(await seeded(8));
});

test("of 2,000 incidents about 700 are open, and 500 are one false positive", async () => {
  const { control, generic } = await simulate({ incidents: 2000 });
  const incidents = await control.incidents();
  const open = incidents.filter(({ status }) => status !== "closed");

  expect(incidents).toHaveLength(2000);
  expect(open.length).toBeGreaterThan(650);
  expect(open.length).toBeLessThan(750);
  expect(await generic.get("/incidents?countOnly=true&query=threatMetadata:pa-update.exe")).toEqual(
    { count: 500 },
  );
});

test("every action that a seeded incident recommends is accepted", async () => {
  const { generic, watchguard } = await simulate({ incidents: 120 });
  type Entities = Record<string, { recommendedActions: object[] }>;
  const statuses = new Set<number>();

  for (const caller of [generic, watchguard]) {
    const page = (await caller.get("/incidents")) as {
      items: { id: string; entities: Entities }[];
    };
    for (const { id, entities } of page.items) {
      for (const [entityId, { recommendedActions }] of Object.entries(entities)) {
        for (const action of recommendedActions) {
          const request = { ...action, entityId };
          statuses.add(await caller.status("POST", `/incidents/${id}/actions`, request));
        }
      }
    }
  }

  expect([...statuses]).toEqual([201]);
});

test("new incidents keep arriving when asked for, the false positive among them", async () => {
  const { control, generic } = await simulate({ arrivalSeconds: 0.01 });
  const updaters = async () =>
    (await generic.get("/incidents?countOnly=true&query=threatMetadata:pa-update.exe")).count;

  await expect.poll(updaters).toBeGreaterThan(2);
  expect((await control.incidents()).length).toBeGreaterThan(await updaters());
});
