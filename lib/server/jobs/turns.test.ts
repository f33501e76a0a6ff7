import { expect, test } from "vitest";
import { Turns } from "./turns";

test("turns come in the order in which they were asked for, even past a request that never ends", async () => {
  const turns = new Turns();
  const order: string[] = [];
  turns.giveWayTo(new Promise(() => undefined));

  await Promise.all(["a", "b", "c"].map((name) => turns.next().then(() => order.push(name))));

  expect(order).toEqual(["a", "b", "c"]);
});
