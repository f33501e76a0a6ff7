import { describe, expect } from "vitest";
import { listQuery } from "@/lib/api/list-route";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import { listPage } from "@/lib/server/core/lists/serve-list";
import { mirroredIncident } from "@/lib/server/incidents/detail";
import { test, type InProcess } from "@/testing/in-process";
import { act, admin, later, md5, outcomes, withEntities, writes } from "@/testing/operations";
import { daysAgo } from "@/testing/times";
import { accountActions, servedBlockedAddresses } from "./lists";
import { readIncidentActions } from "./reads";

const deleteFile = { command: "deleteFile", entityId: "pc", parameters: { md5 } };

async function heldAction(parapet: InProcess) {
  await parapet.upstream.setQuirks({ holdActions: true });
  const incident = await parapet.upstream.addIncident(withEntities);
  const operation = await later(
    parapet,
    await act(parapet.as(), incident, { ...deleteFile, comment: "Dropper" }),
  );
  return { incident, operation, actionId: operation.targets[0]?.actionId ?? "" };
}

test("an action is followed from in progress to performed, on its receipt and on its incident", async ({
  parapet,
  upstream,
}) => {
  const { incident, operation, actionId } = await heldAction(parapet);
  expect(operation).toMatchObject({
    title: "Delete file on FIN-LT-014",
    state: "finished",
    targets: [{ outcome: "sent" }],
  });
  expect(await upstream.commentsOf(incident)).toMatchObject([
    { comment: "Dropper\n\n— analyst@corp.example via Parapet" },
  ]);

  await upstream.finishAction(actionId, "performed");

  expect(outcomes(await later(parapet, operation))).toEqual(["confirmed"]);
  expect((await mirroredIncident(parapet.as(), incident)).actions).toMatchObject([
    {
      id: actionId,
      status: "performed",
      irreversible: true,
      history: [{ status: "inProgress" }, { status: "performed" }],
    },
  ]);
});

test.for([
  ["failed", "The file is in use", "failed", "The file is in use"],
  ["error", "No such file", "failed", "No such file"],
  ["notPerformed", undefined, "sent", '"notPerformed", which is not known to be a success'],
] as const)(
  "the status %s is no success",
  async ([status, error, outcome, detail], { parapet, upstream }) => {
    const { operation, actionId } = await heldAction(parapet);

    await upstream.finishAction(actionId, status, error);

    expect((await later(parapet, operation)).targets).toMatchObject([
      { outcome, detail: expect.stringContaining(detail) },
    ]);
  },
);

test("an action that ends hours later is confirmed by the ordinary sync", async ({
  parapet,
  upstream,
}) => {
  const { operation, actionId } = await heldAction(parapet);
  await parapet.pass(3 * HOUR);
  await upstream.clearCalls();

  await upstream.finishAction(actionId, "performed");
  await parapet.pass(MINUTE);

  expect(outcomes(await later(parapet, operation, MINUTE))).toEqual(["confirmed"]);
  expect((await upstream.calls()).filter(({ path }) => path.includes(actionId))).toEqual([]);
});

test("a composed command is spelled for the dialect, and a recommended one is sent as it came", async ({
  parapet,
  upstream,
}) => {
  await parapet.connect(parapet.harbour);
  const recommendedActions = [
    { command: "deleteFile", parameters: { md5: "AB", path: "C:\\a.exe" } },
  ];
  const incident = await upstream.addIncident({
    account: parapet.harbour.accountId,
    entities: { pc: { type: "endpoint", recommendedActions } },
  });

  await later(parapet, await act(parapet.as(), incident, deleteFile));
  await later(
    parapet,
    await act(parapet.as(), incident, { command: "deleteFile", entityId: "pc" }),
  );

  expect((await writes(parapet)).map(({ body }) => body)).toMatchObject([
    { command: "quarantineFile", parameters: { md5 }, entityId: "pc" },
    { ...recommendedActions[0], entityId: "pc" },
  ]);
});

test("of two calls with no answer, one is not confirmed by the other's action", async ({
  parapet,
  upstream,
}) => {
  const block = { command: "blockAddress", parameters: { address: "203.0.113.9" } };
  const request = async (fault: "error" | "errorAfterEffect") => {
    await upstream.setFault(fault, { method: "POST", path: "actions", times: 1 });
    return later(parapet, await act(parapet.as(admin), parapet.north.accountId, block), 0);
  };
  await upstream.setFault("error", { method: "GET", path: "actions", status: 403 });
  await request("errorAfterEffect");
  const lost = await request("error");
  await upstream.clearFaults();

  expect(outcomes(await later(parapet, lost))).toEqual(["unknown"]);
});

describe("an action that timed out", () => {
  test.override({ env: { PARAPET_UPSTREAM_TIMEOUT_MS: "1500" } });

  test("is unknown, is not sent again, and is not mistaken for someone else's", async ({
    parapet,
    upstream,
  }) => {
    const incident = await upstream.addIncident(withEntities);
    await upstream.addAction({ ...deleteFile, incidentId: incident.id, status: "performed" });
    await upstream.setFault("hang", { method: "POST", path: "actions", times: 1 });

    const operation = await act(parapet.as(), incident, deleteFile);
    await parapet.pass(0);
    await parapet.pass(MINUTE);

    expect((await later(parapet, operation, HOUR)).targets).toMatchObject([
      { outcome: "unknown", actionId: null },
    ]);
    expect(await writes(parapet)).toHaveLength(1);
  });

  test.for([
    ["performed", "confirmed"],
    ["failed", "unknown"],
  ] as const)(
    "and is later found %s, is then %s",
    async ([status, outcome], { parapet, upstream }) => {
      await upstream.setQuirks({ holdActions: true });
      await upstream.setFault("hangAfterEffect", { method: "POST", path: "actions" });
      const operation = await act(
        parapet.as(),
        await upstream.addIncident(withEntities),
        deleteFile,
      );
      expect(outcomes(await later(parapet, operation, 0))).toEqual(["unknown"]);
      const [action] = await upstream.actions();

      await upstream.finishAction(action!.id, status);

      expect((await later(parapet, operation)).targets).toMatchObject([
        { outcome, actionId: action!.id },
      ]);
      expect(await writes(parapet)).toHaveLength(1);
    },
  );
});

test("an incident's actions are read whole, and the account's whoever started them", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ largestPage: 2 });
  const incident = await upstream.addIncident(withEntities);
  await parapet.pass();
  for (const n of [1, 2, 3])
    await upstream.addAction({
      ...deleteFile,
      incidentId: incident.id,
      initiatedBy: `operator${n}`,
    });

  expect((await readIncidentActions(parapet.as(), incident)).items).toHaveLength(3);
  await upstream.addAction({
    command: "blockAddress",
    parameters: { address: "203.0.113.9" },
    initiatedBy: "operator9",
  });
  const listed = await accountActions(
    parapet.as(),
    incident.account,
    listQuery.parse({ q: "operator9" }),
  );
  expect(listed.items).toMatchObject([{ command: "blockAddress", incidentId: null }]);
});

test("blocked addresses are those whose last performed action is a block", async ({
  parapet,
  upstream,
}) => {
  const history = [
    ["203.0.113.1", "blockAddress performed"],
    ["203.0.113.2", "blockAddress performed", "unblockAddress performed"],
    ["203.0.113.3", "blockAddress performed", "unblockAddress failed"],
    ["203.0.113.4", "blockAddress failed"],
    ["203.0.113.5", "unblockAddress performed", "blockAddress performed"],
    ["2001:DB8:0::1", "blockAddress performed"],
  ];
  for (const [address, ...steps] of history) {
    for (const [index, step] of steps.entries()) {
      const [command, status] = step.split(" ");
      await upstream.addAction({
        command,
        status,
        parameters: { address },
        creationTime: daysAgo(9 - index),
      });
    }
  }
  const blocked = async () => {
    const { items } = await listPage(
      parapet.as(),
      servedBlockedAddresses,
      listQuery.parse({ sort: "address" }),
    );
    return items.map(({ address, state }) => `${address} ${state}`);
  };
  const still = ["203.0.113.1 blocked", "203.0.113.3 blocked", "203.0.113.5 blocked"];
  await parapet.pass();
  expect(await blocked()).toEqual([...still, "2001:DB8:0::1 blocked"]);

  await upstream.setQuirks({ holdActions: true });
  const unblock = { command: "unblockAddress", parameters: { address: "2001:db8::1" } };
  const { targets } = await later(
    parapet,
    await act(parapet.as(admin), parapet.north.accountId, unblock),
  );
  expect(await blocked()).toEqual([...still, "2001:DB8:0::1 unblocking"]);

  await upstream.finishAction(targets[0]?.actionId ?? "", "performed");
  await parapet.pass();
  expect(await blocked()).toEqual(still);
});

test("the lists name the person who asked, and not the access ID", async ({ parapet }) => {
  const block = { command: "blockAddress", parameters: { address: "203.0.113.9" } };
  await later(parapet, await act(parapet.as(admin), parapet.north.accountId, block));
  const everything = listQuery.parse({});

  expect(
    (await accountActions(parapet.as(), parapet.north.accountId, everything)).items,
  ).toMatchObject([{ initiatedBy: admin.email }]);
  expect((await listPage(parapet.as(), servedBlockedAddresses, everything)).items).toMatchObject([
    { blockedBy: admin.email },
  ]);
});
