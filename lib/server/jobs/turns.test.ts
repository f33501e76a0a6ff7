import { setImmediate as nextRound } from "node:timers/promises";
import { expect, test } from "vitest";
import { Turns } from "./turns";

test("turns come in the order in which they were asked for, even past a request that never ends", async () => {
  const turns = new Turns();
  const order: string[] = [];
  turns.giveWayTo(new Promise(() => undefined));

  await Promise.all(["a", "b", "c"].map((name) => turns.next().then(() => order.push(name))));

  expect(order).toEqual(["a", "b", "c"]);
});

test("a turn comes even if a request never lets the event loop rest", async () => {
  const turns = new Turns();
  const order: string[] = [];
  const request = (async () => {
    while (order.length === 0) await nextRound();
    order.push("request");
  })();
  turns.giveWayTo(request);

  await turns.next().then(() => order.push("turn"));
  await request;

  expect(order).toEqual(["turn", "request"]);
});
