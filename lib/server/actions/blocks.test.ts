import { expect } from "vitest";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Operation } from "@/lib/model/operations/operation";
import type { Context } from "@/lib/server/core/context";
import { approve, retry } from "@/lib/server/core/operations/decisions";
import { test } from "@/testing/in-process";
import { act, admin, bulk, later, outcomes, writes } from "@/testing/operations";
import { blockPreview } from "./blocks";

const inAccount = (account: string, ...ids: string[]) => ids.map((id) => ({ account, id }));
const block = (context: Context, targets: RecordKey[], options?: object) =>
  bulk(context, { kind: "block", targets, options, reason: "Advisory" });
const one = (command: string, address: string) => ({ command, parameters: { address } });
const lines = ({ targets }: Operation) => targets.map(({ id, outcome }) => `${id} ${outcome}`);

test("many addresses in many accounts take one approval, and one retry sends only what failed", async ({
  parapet,
  upstream,
}) => {
  await parapet.connect(parapet.harbour);
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  const asked = await block(parapet.as(), [
    ...inAccount(north, "203.0.113[.]1", "2001:0DB8::1", "::ffff:203.0.113.1"),
    ...inAccount(harbour, "203.0.113.1"),
  ]);
  expect(await later(parapet, asked)).toMatchObject({
    title: "Block 2 addresses",
    approvalReason: "It acts on the whole account.",
    counts: { pending: 3 },
  });

  await upstream.setFault("error", { method: "POST", path: harbour, status: 400 });
  await approve(parapet.as(admin), asked.id);
  expect(lines(await later(parapet, asked))).toEqual([
    "203.0.113.1 confirmed",
    "2001:db8::1 confirmed",
    "203.0.113.1 failed",
  ]);

  await upstream.clearFaults();
  await upstream.clearCalls();
  expect(await later(parapet, await retry(parapet.as(admin), asked.id))).toMatchObject({
    title: "Block 1 address",
    targets: [{ account: harbour, outcome: "confirmed" }],
  });
  expect(await writes(parapet)).toMatchObject([{ body: one("blockAddress", "203.0.113.1") }]);
  const limited = parapet.as({ ...admin, scope: [harbour] });
  expect((await blockPreview(limited, ["203.0.113.1", "2001:db8::1"])).blocked).toEqual(
    inAccount(harbour, "203.0.113.1"),
  );
  await expect(block(limited, inAccount(north, "203.0.113.2"))).rejects.toThrow("no account");
});

test("what is blocked already is named and not sent, unless that could not be checked", async ({
  parapet,
  upstream,
}) => {
  const { accountId } = parapet.north;
  await later(parapet, await act(parapet.as(admin), accountId, one("blockAddress", "203.0.113.1")));
  const both = inAccount(accountId, "203.0.113.1", "203.0.113.2");

  expect((await later(parapet, await block(parapet.as(admin), both))).targets).toMatchObject([
    { outcome: "cancelled", detail: "It is blocked already." },
    { outcome: "confirmed" },
  ]);

  await upstream.setFault("error", { method: "GET", path: "actions", status: 403 });
  await upstream.clearCalls();
  await later(parapet, await block(parapet.as(admin), both));
  expect(await writes(parapet)).toHaveLength(2);
});

test("a later unblock takes its address out of a waiting block", async ({ parapet }) => {
  const { accountId } = parapet.north;
  const asked = await block(parapet.as(), inAccount(accountId, "203.0.113.1", "203.0.113.2"));
  await parapet.pass(1_000);
  const unblock = one("unblockAddress", "203.0.113.2");
  await later(parapet, await act(parapet.as(admin), accountId, unblock));

  await approve(parapet.as(admin), asked.id);

  expect(outcomes(await later(parapet, asked))).toEqual(["confirmed", "cancelled"]);
});

test("a block with no answer is confirmed by its own action, and not by a single block's", async ({
  parapet,
  upstream,
}) => {
  const { accountId } = parapet.north;
  const unanswered = async (fault: "error" | "errorAfterEffect", ask: () => Promise<Operation>) => {
    await upstream.setFault(fault, { method: "POST", path: "actions", times: 1 });
    return later(parapet, await ask(), 0);
  };
  const many = (address: string) => () => block(parapet.as(admin), inAccount(accountId, address));
  await upstream.setFault("error", { method: "GET", path: "actions", status: 403 });
  await unanswered("errorAfterEffect", () =>
    act(parapet.as(admin), accountId, one("blockAddress", "203.0.113.1")),
  );
  const lost = await unanswered("error", many("203.0.113.1"));
  const done = await unanswered("errorAfterEffect", many("203.0.113.2"));
  await upstream.clearFaults();

  expect(outcomes(await later(parapet, lost))).toEqual(["unknown"]);
  expect(outcomes(await later(parapet, done))).toEqual(["confirmed"]);
});

test("a network, too many addresses, and a local one that was not asked for are refused", async ({
  parapet,
  upstream,
}) => {
  const ask = (ids: string[], options?: object) =>
    block(parapet.as(), inAccount(parapet.north.accountId, ...ids), options);
  const tooMany = Array.from({ length: 1_001 }, (_, index) => `2001:db8::${index}`);

  await expect(ask(["203.0.113.1", "203.0.113.0/24"])).rejects.toThrow(
    "targets.1.id: is a network",
  );
  await expect(ask(["evil.example"])).rejects.toThrow("is not an IPv4 or IPv6 address");
  await expect(ask(tooMany)).rejects.toThrow("is past the limit of 1,000 addresses");
  for (const local of ["10.0.0.1", "127.0.0.1", "0.0.0.0", "::ffff:192.168.1.1", "fe80::1"])
    await expect(ask([local])).rejects.toThrow("is not on the internet");
  expect(await ask(["10.0.0.1"], { allowLocal: true })).toMatchObject({ targetCount: 1 });

  await upstream.addDevice({ host_name: "Web-1", ip_address: "203.0.113.7" });
  await parapet.pass();
  expect((await blockPreview(parapet.as(), ["203.0.113.7"])).devices).toMatchObject([
    { address: "203.0.113.7", hostName: "Web-1" },
  ]);
});
