import { setImmediate as settled } from "node:timers/promises";
import { expect, test } from "vitest";
import { FairQueue } from "./fair-queue";

/** Work is named for its person and a number, as in `a1`. */
function queueOf(inAll: number, each: number) {
  const queue = new FairQueue({ inAll, each });
  const begun = new Map<string, () => void>();
  return {
    ask: (name: string, signal?: AbortSignal) =>
      queue.run(name.charAt(0), () => new Promise<void>((end) => begun.set(name, end)), signal),
    begun: () => settled().then(() => [...begun.keys()].join(" ")),
    end: (name: string) => settled().then(() => begun.get(name)?.()),
  };
}

test("a person gets only their share, and the rest of theirs wait behind other people's", async () => {
  const { ask, begun, end } = queueOf(3, 2);
  for (const name of ["a1", "a2", "a3", "a4", "b1", "c1"]) void ask(name);
  expect(await begun()).toBe("a1 a2 b1");

  await end("a1");
  expect(await begun()).toBe("a1 a2 b1 c1");

  await end("b1");
  await end("c1");
  expect(await begun()).toBe("a1 a2 b1 c1 a3");
});

test("with one place, people take turns", async () => {
  const { ask, begun, end } = queueOf(1, 1);
  for (const name of ["a1", "a2", "a3", "b1", "b2"]) void ask(name);
  for (const name of ["a1", "b1", "a2", "b2"]) await end(name);
  expect(await begun()).toBe("a1 b1 a2 b2 a3");
});

test("work that is given up while it waits never begins, and takes no place", async () => {
  const { ask, begun, end } = queueOf(1, 1);
  const leaving = new AbortController();
  void ask("a1");
  const abandoned = ask("b1", leaving.signal);
  void ask("a2");

  leaving.abort(new Error("gone"));
  await expect(abandoned).rejects.toThrow("gone");
  await end("a1");
  expect(await begun()).toBe("a1 a2");
});
