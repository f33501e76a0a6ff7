import { expect, test } from "vitest";
import { simulate } from "@/simulator/test-bench";

const md5 = "5f1c09ab77e24d0c9b3e61a8d2f04c17";
const incident = { id: "a", entities: { pc: { type: "endpoint" }, fw: { type: "firebox" } } };

test("an action starts in progress and is then performed", async () => {
  const { control, generic } = await simulate({ actionMs: 1 });
  await control.addIncident(incident);
  const request = { command: "deleteFile", entityId: "pc", parameters: { md5 }, comment: "Bad" };

  const { body } = await generic.send("POST", "/incidents/a/actions", request);
  const { id } = body as { id: string };

  expect(body).toMatchObject({
    status: "inProgress",
    irreversible: true,
    entityType: "endpoint",
    initiatedBy: "northmill_rw_id",
  });
  await expect
    .poll(() => generic.get(`/incidents/a/actions/${id}`))
    .toMatchObject({
      status: "performed",
      result: { status: "performed" },
      history: [{ status: "inProgress" }, { status: "performed" }],
    });
  expect(await generic.get("/incidents/a/actions")).toMatchObject({ count: 1, items: [{ id }] });
  expect(await generic.get("/incidents/a?includeComments=true")).toMatchObject({
    comments: [{ comment: "Bad", context: "action", command: "deleteFile", actionId: id }],
  });
});

test("a held action ends as it is told to", async () => {
  const { control, generic } = await simulate({ actionMs: 0 });
  await control.setQuirks({ holdActions: true });
  const parameters = { address: "2001:db8::1" };
  await generic.send("POST", "/actions", { command: "blockAddress", parameters });
  const [action] = await control.actions();
  expect(action).toMatchObject({ status: "inProgress", parameters });

  await control.finishAction(action!.id, "failed", "The appliance is offline");

  expect(await generic.get("/actions?fields=status,errorMessage")).toEqual({
    count: 1,
    items: [{ status: "failed", errorMessage: "The appliance is offline" }],
  });
});

test("an action from the vendor's console is listed with the account's", async () => {
  const { control, generic } = await simulate();
  await control.addAction({ parameters: { address: "203.0.113.9" }, status: "performed" });

  expect(await generic.get("/actions?query=status:performed")).toMatchObject({
    items: [{ command: "blockAddress", initiatedBy: "soc.operator@corp.example" }],
  });
});

test.each([
  ["the other dialect's command", { command: "killProcess", entityId: "pc", parameters: { md5 } }],
  ["no entity", { command: "isolate", parameters: {} }],
  ["a stranger's entity", { command: "isolate", entityId: "other", parameters: {} }],
  ["the wrong kind of entity", { command: "isolate", entityId: "fw", parameters: {} }],
  ["no parameters", { command: "isolate", entityId: "pc" }],
  ["a defanged address", { command: "blockAddress", parameters: { address: "203.0.113[.]9" } }],
])("a request with %s is refused", async (_, request) => {
  const { control, generic } = await simulate();
  await control.addIncident(incident);

  expect(await generic.status("POST", "/incidents/a/actions", request)).toBe(400);
  expect(await control.actions()).toEqual([]);
});
