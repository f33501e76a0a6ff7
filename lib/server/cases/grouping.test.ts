import { createHash } from "node:crypto";
import { expect, onTestFinished } from "vitest";
import { DAY, HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { closeServices, openServices } from "@/lib/server/start/services";
import { test, type InProcess } from "@/testing/in-process";
import { enrolled } from "@/testing/people";
import { changeCase } from "./changes";
import { servedCases } from "./list";
import { takeOutIncident } from "./membership";
import { readCase } from "./read-case";

interface Given {
  /** The id of its endpoint, which is otherwise its own. */
  on?: string;
  file?: string;
  ago?: number;
  [member: string]: unknown;
}

function members({ services }: InProcess, id: string, { on = id, file, ago = 0, ...more }: Given) {
  const md5 = file && createHash("md5").update(file).digest("hex");
  const bare = { user: null, description: "", threatMetadata: [], threatScore: 8 };
  const entities = { [on]: { type: "endpoint" } };
  return {
    ...bare,
    timestamp: toIso(services.now() - ago),
    entities,
    threatDetails: { md5 },
    ...more,
  };
}

async function add(parapet: InProcess, incidents: Record<string, Given>) {
  for (const [id, given] of Object.entries(incidents))
    await parapet.upstream.addIncident({ id, ...members(parapet, id, given) });
}

async function arrive(parapet: InProcess, incidents: Record<string, Given>) {
  await add(parapet, incidents);
  await parapet.pass();
}

const caseKey = ({ north }: InProcess, id: string) => ({ account: north.accountId, id });

/** Each case's incidents, by its number. */
async function cases(parapet: InProcess) {
  const found: Record<string, string> = {};
  for (const item of (await parapet.page(servedCases)).items) {
    const { incidents } = await readCase(parapet.services.db, item);
    found[item.id] = incidents
      .map(({ id }) => id)
      .sort()
      .join(" ");
  }
  return found;
}

const twoAttacks = { a1: { on: "A" }, a2: { on: "A" }, b1: { file: "b" }, b2: { file: "b" } };

test("the cases are the same in any order of arrival", async ({ parapet }) => {
  const story: [string, Given][] = [
    ["a", { file: "x", threatScore: 5 }],
    ["b", { file: "x", threatScore: 5, on: "1" }],
    ["c", { on: "1", user: "CORP\\ana" }],
    ["d", { user: "ana@corp.example", on: "2" }],
    ["e", { on: "2", threatScore: 4 }],
    ["f", { on: "2", threatScore: 2 }],
  ];
  // Four copies of the story, with no value in common, arrive side by side.
  const orders = ["abcdef", "fedcba", "aebfdc", "dbfeca"];
  await parapet.pass();
  for (let step = 0; step < story.length; step += 1) {
    const next = orders.flatMap((order, copy) =>
      story
        .filter(([id]) => id === order[step])
        .map(([id, { on = id, file, user, ...more }]): [string, Given] => [
          `${id}${copy}`,
          {
            ...more,
            on: `${on}-${copy}`,
            file: file && file + copy,
            user: user && String(user).replace("ana", `ana${copy}`),
          },
        ]),
    );
    await arrive(parapet, Object.fromEntries(next));
  }
  expect(Object.values(await cases(parapet)).sort()).toEqual([
    "a0 b0 c0 d0 e0",
    "a1 b1 c1 d1 e1",
    "a2 b2 c2 d2 e2",
    "a3 b3 c3 d3 e3",
  ]);
});

test("an incident that rises in severity joins two cases, and the older number survives", async ({
  parapet,
  upstream,
}) => {
  await arrive(parapet, { ...twoAttacks, both: { on: "A", file: "b", threatScore: 2 } });
  expect(Object.values(await cases(parapet)).sort()).toEqual(["a1 a2", "b1 b2"]);
  const lastUpdateTime = toIso(parapet.services.now());
  await upstream.changeIncident(caseKey(parapet, "both"), { threatScore: 9, lastUpdateTime });
  await parapet.pass(HOUR);
  expect(await cases(parapet)).toEqual({ 1: "a1 a2 b1 b2 both" });
});

test("cases with different assignees stay apart", async ({ parapet }) => {
  await arrive(parapet, twoAttacks);
  for (const [id, name] of Object.entries({ 1: "ana", 2: "ben" })) {
    const person = await enrolled(parapet, name, "analyst");
    await changeCase(person, caseKey(parapet, id), { assignee: person.actor.email });
  }
  await arrive(parapet, { both: { on: "A", file: "b" } });
  expect(Object.values(await cases(parapet)).sort()).toEqual(["a1 a2", "b1 b2 both"]);
});

test("a closed case takes nothing new, and the next one points to it", async ({ parapet }) => {
  await arrive(parapet, { a1: { on: "A" }, a2: { on: "A" } });
  const ana = await enrolled(parapet, "ana", "analyst");
  await changeCase(ana, caseKey(parapet, "1"), { status: "closed", disposition: "truePositive" });
  await arrive(parapet, { a3: { on: "A" } });
  expect(await cases(parapet)).toEqual({ 1: "a1 a2" });
  await arrive(parapet, { a4: { on: "A" } });
  expect(await cases(parapet)).toEqual({ 1: "a1 a2", 2: "a3 a4" });
  expect((await readCase(parapet.services.db, caseKey(parapet, "2"))).follows).toBe("1");
});

test("what was taken out comes back neither by a new link nor by a merge", async ({ parapet }) => {
  await arrive(parapet, { a1: { on: "A" }, a2: { on: "A" }, out: { on: "A", file: "b" } });
  await takeOutIncident(parapet.as(), caseKey(parapet, "1"), "out");
  await arrive(parapet, { a3: { on: "A" } });
  expect(await cases(parapet)).toEqual({ 1: "a1 a2 a3" });
  await arrive(parapet, { b1: { file: "b" } });
  await arrive(parapet, { both: { on: "A", file: "b" } });
  expect(await cases(parapet)).toEqual({ 1: "a1 a2 a3", 2: "b1 both out" });
});

test("an attack of many days does not become ordinary, and is continued after seven", async ({
  parapet,
}) => {
  const days = [10, 9, 8, 7, 4, 2, 1];
  await arrive(
    parapet,
    Object.fromEntries(days.map((day) => [`d${day}`, { file: "x", ago: day * DAY }])),
  );
  expect(await cases(parapet)).toEqual({ 1: "d10 d4 d7 d8 d9", 2: "d1 d2" });
  expect((await readCase(parapet.services.db, caseKey(parapet, "2"))).continues).toBe("1");
});

test("a storm fills a case of 1,000, and one more continues it", async ({ parapet, upstream }) => {
  await upstream.addIncidents(1_050, members(parapet, "A", { file: "x" }));
  await parapet.pass();
  const { items } = await parapet.page(servedCases, { sort: "number" });
  expect(items.map(({ incidentCount, continues }) => [incidentCount, continues])).toEqual([
    [1_000, null],
    [50, "1"],
  ]);
});

test("closed history makes a hash ordinary on its third day, and a device shared at its fifth user", async ({
  parapet,
}) => {
  const past = (name: string, days: number[], given: (day: number) => Given) =>
    Object.fromEntries(
      days.map((day) => [
        name + day,
        { ...given(day), status: "closed", threatScore: 2, ago: day * DAY },
      ]),
    );
  await arrive(parapet, {
    ...past("thrice", [2, 3, 29], () => ({ file: "ordinary" })),
    ...past("twice", [2, 3, 32], () => ({ file: "rare" })),
    ...past("many", [2, 3, 4], (day) => ({ on: "shared", user: `u${day}` })),
    ...past("few", [2, 3, 32], (day) => ({ on: "own", user: `v${day}` })),
    ...{ o1: { file: "ordinary", ago: HOUR }, o2: { file: "ordinary", ago: HOUR } },
    ...{ r1: { file: "rare", ago: HOUR }, r2: { file: "rare", ago: HOUR } },
    ...{
      s1: { on: "shared", user: "ana", ago: HOUR },
      s2: { on: "shared", user: "ben", ago: HOUR },
    },
    ...{ w1: { on: "own", user: "cai", ago: HOUR }, w2: { on: "own", user: "dev", ago: HOUR } },
  });
  expect(Object.values(await cases(parapet)).sort()).toEqual(["r1 r2", "w1 w2"]);
});

test("live incidents that came before the devices are linked once those are read", async ({
  parapet,
  upstream,
}) => {
  const device = await upstream.addDevice({ host_name: "LAB-7", domain: "corp.example" });
  await upstream.addDevice({ host_name: "LAB-7", domain: "other.example" });
  await upstream.setFault("error", { path: "/devices$", status: 400 });
  await arrive(parapet, {
    first: { on: device.id },
    named: { description: "A session from lab-7.corp.example" },
    namesake: { description: "A session from lab-7.other.example" },
  });
  expect(await cases(parapet)).toEqual({});
  await upstream.clearFaults();
  await parapet.pass(30 * MINUTE);
  expect(await cases(parapet)).toEqual({ 1: "first named" });
});

test("two servers open one case", async ({ parapet }) => {
  const second = await openServices(parapet.settings, { now: parapet.services.now });
  onTestFinished(() => closeServices(second));
  await add(parapet, { old: { on: "A", ago: HOUR }, a1: { on: "A" }, a2: { on: "A" } });
  await Promise.all([parapet.pass(), second.jobs.drain()]);
  await parapet.pass();
  expect(await cases(parapet)).toEqual({ 1: "a1 a2 old" });
});
