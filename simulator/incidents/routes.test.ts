import { expect, test } from "vitest";
import { simulate } from "@/simulator/test-bench";

const harbour = "WGC-1-7c3e9a51d2b84f60";

test("a detail lacks the members that only a list has", async () => {
  const { control, generic } = await simulate();
  await control.addIncident({ id: "a/b", summary: "Beacon" });

  expect(await generic.get("/incidents")).toMatchObject({ items: [{ summary: "Beacon" }] });
  const detail = await generic.get("/incidents/a%2Fb");
  expect(detail).toMatchObject({ id: "a/b", status: "new" });
  expect(detail).not.toHaveProperty("summary");
  expect(detail).not.toHaveProperty("comments");
});

test("a status change names the access ID, and its comment carries the status", async () => {
  const { control, generic } = await simulate();
  const ref = await control.addIncident({ id: "a" });

  const reply = await generic.send("PATCH", "/incidents/a", { status: "closed", comment: "Done" });

  expect(reply.body).toMatchObject({ status: "closed", updatedBy: "northmill_rw_id" });
  expect(reply.body).not.toHaveProperty("threatDetails");
  expect(await control.commentsOf(ref)).toEqual([
    { comment: "Done", user: "northmill_rw_id", newStatus: "closed" },
  ]);
});

test("each dialect has its own word for viewed", async () => {
  const { control, generic, watchguard } = await simulate();
  await control.addIncident({ id: "a" });
  await control.addIncident({ id: "a", account: harbour });

  expect(await generic.status("PATCH", "/incidents/a", { status: "viewed" })).toBe(200);
  expect(await generic.status("PATCH", "/incidents/a", { status: "read" })).toBe(400);
  expect(await watchguard.status("PATCH", "/incidents/a", { status: "read" })).toBe(200);
  expect(await watchguard.status("PATCH", "/incidents/a", { status: "viewed" })).toBe(400);
});

test("only watchguard has the comment call, which counts as a change", async () => {
  const { control, generic, watchguard } = await simulate();
  const lastUpdateTime = "2023-03-02T18:52:20Z";
  await control.addIncident({ id: "a" });
  await control.addIncident({ id: "a", account: harbour, lastUpdateTime });
  const comment = ["POST", "/incidents/a/comments", { comment: "Seen" }] as const;

  expect(await generic.status(...comment)).toBe(404);
  expect(await watchguard.status(...comment)).toBe(201);
  expect(await watchguard.get("/incidents/a")).not.toMatchObject({ lastUpdateTime });
  await control.setQuirks({ noCommentRoute: true });
  expect(await watchguard.status(...comment)).toBe(404);
});

test("an added incident is served as given, however wrong", async () => {
  const { control, generic } = await simulate();
  await control.addIncident({ timestamp: "soon", threatScore: "high" }, { omit: ["id"] });

  expect(await generic.get("/incidents?fields=id,timestamp,lastUpdateTime,threatScore")).toEqual({
    count: 1,
    items: [{ timestamp: "soon", lastUpdateTime: "soon", threatScore: "high" }],
  });
});
