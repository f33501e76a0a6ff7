// Measures grouping against the simulator's attacks, through HTTP, the sync and the database.
// QUALITY_SEEDS=20 runs every order of arrival on that many seeds, and prints the figures.
import { expect, onTestFinished, test } from "vitest";
import { DAY, SECOND } from "@/lib/model/time/time";
import { Random } from "@/simulator/world/random";
import { bCubed, type Placed } from "@/testing/b-cubed";
import { openInProcess, type InProcess } from "@/testing/in-process";
import { servedCases } from "./list";

const orders = ["as backfill", "live, in time order", "live, shuffled"] as const;
type Order = (typeof orders)[number];

const askedSeeds = Number(process.env.QUALITY_SEEDS ?? 0);
const INCIDENTS_A_POLL = 25;

async function open(seeded: { seed?: number; incidents?: number; devices: number }) {
  const parapet = await openInProcess({}, { seeded, stillClock: true });
  onTestFinished(() => parapet.close());
  return parapet;
}

/** The first round reads, and the next hands what was read to the consumers. */
async function settle(parapet: InProcess) {
  for (let round = 0; round < 3; round += 1) await parapet.pass(5 * SECOND);
}

async function caseOfEach(parapet: InProcess) {
  const cases = new Map<string, string | null>();
  let cursor: string | undefined;
  do {
    const page = await parapet.list({ limit: 500, cursor });
    for (const incident of page.items) cases.set(incident.id, incident.case);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return cases;
}

async function group(seed: number, order: Order) {
  // With this many devices, every host of an incident is one of them.
  const parapet = await open({ seed, devices: 432 });
  const isLive = order !== "as backfill";
  const labelled = await parapet.upstream.addAttacks({ hold: isLive });
  if (isLive) {
    // Connected before the oldest incident, so that none of them counts as backfill.
    parapet.advance(-32 * DAY);
    await parapet.connect();
    parapet.advance(32 * DAY);
    await settle(parapet);
    const arriving = order === "live, shuffled" ? new Random(seed).shuffled(labelled) : labelled;
    for (let from = 0; from < arriving.length; from += INCIDENTS_A_POLL) {
      const ids = arriving.slice(from, from + INCIDENTS_A_POLL).map(({ id }) => id);
      await parapet.upstream.releaseIncidents(ids, { late: true });
      await parapet.pass(5 * SECOND);
    }
  } else await parapet.connect();
  await settle(parapet);

  const cases = await caseOfEach(parapet);
  expect(cases.size).toBe(labelled.length);
  return labelled.map(({ id, story }) => {
    const found = cases.get(id);
    return {
      story,
      truth: story && `${order} ${seed} ${story}`,
      found: found ? `${order} ${seed} ${found}` : null,
    };
  });
}

function printFigures(order: Order, placed: Awaited<ReturnType<typeof group>>) {
  const attacks = placed.filter(({ story }) => story);
  const stories = [...new Set(attacks.map(({ story }) => story))].sort();
  const parts = [
    ["all incidents", placed] as const,
    ["attacks alone", attacks] as const,
    ...stories.map((name) => [name, attacks.filter(({ story }) => story === name)] as const),
  ];
  const lines = parts.map(([name, scored]) => {
    const { precision, recall } = bCubed(placed, scored);
    return `${name}: precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}, of ${scored.length}`;
  });
  const real = new Set(attacks.map(({ found }) => found));
  const ofNoise = new Set(placed.map(({ found }) => found).filter((id) => id && !real.has(id)));
  process.stdout.write([order, ...lines, `cases of noise alone: ${ofNoise.size}\n\n`].join("\n  "));
}

test("B-cubed gives the figures of a worked example", () => {
  const placed = [
    { truth: "worm", found: "1" },
    { truth: "worm", found: "1" },
    { truth: "worm", found: "1" },
    { truth: "worm", found: null },
    { truth: null, found: "1" },
    { truth: null, found: null },
  ];
  const figures = (precision: number, recall: number) => ({
    precision: expect.closeTo(precision, 10),
    recall: expect.closeTo(recall, 10),
  });

  // Precision is 3/4, 3/4, 3/4, 1, 1/4 and 1. Recall is 3/4, 3/4, 3/4, 1/4, 1 and 1.
  expect(bCubed(placed)).toEqual(figures(0.75, 0.75));
  expect(bCubed(placed, placed.slice(0, 4))).toEqual(figures(0.8125, 0.625));
});

test(
  "over several seeds and orders of arrival, precision is at least 0.95 and recall at least 0.9",
  { timeout: 180 * SECOND * Math.max(1, askedSeeds) },
  async () => {
    const all: Placed[] = [];
    function expectTargets(name: string, { precision, recall }: ReturnType<typeof bCubed>) {
      expect.soft(precision, `precision of ${name}`).toBeGreaterThanOrEqual(0.95);
      expect.soft(recall, `recall of ${name}`).toBeGreaterThanOrEqual(0.9);
    }

    for (const order of orders) {
      // By default each order has seeds of its own, so that a short run sees more of them.
      const first = askedSeeds ? 1 : 1 + 2 * orders.indexOf(order);
      const placed = [];
      for (let seed = first; seed < first + (askedSeeds || 2); seed += 1)
        placed.push(...(await group(seed, order)));
      if (askedSeeds) printFigures(order, placed);
      all.push(...placed);

      // Noise that stays alone scores 1 on both, so the attacks must also pass by themselves.
      const attacks = placed.filter(({ story }) => story);
      expectTargets(`the attacks, ${order}`, bCubed(placed, attacks));
    }
    expectTargets("all incidents", bCubed(all));
  },
);

test("the demo's 2,000 incidents give two cases: the ransomware and the RDP attack", async () => {
  const parapet = await open({ incidents: 2_000, devices: 1_200 });
  await parapet.connect(parapet.north);
  await parapet.connect(parapet.harbour);
  await settle(parapet);

  const { items } = await parapet.page(servedCases);
  const rules = await Promise.all(
    [parapet.north, parapet.harbour].map(async ({ accountId: account }) => {
      const grouped = await parapet.list({ account, q: "-case:none" });
      return grouped.items.map(({ rule }) => rule).sort();
    }),
  );
  expect(items).toHaveLength(2);
  expect(rules[0]).toEqual([
    "CommandAndControl/Beacon",
    "CredentialAccess/LsassMemory",
    "Execution/EncodedPowerShell",
    "Exploit/ShellcodeBehaviour",
    "Impact/InhibitRecovery",
    "Ransom/Cryptor.LK",
    "Ransom/Cryptor.LK",
    "Ransom/Cryptor.LK",
    // A macro that was seen on one of the same devices that day.
    "X97M/Downloader.GEN",
  ]);
  expect(rules[1]).toEqual([
    "CredentialAccess/RdpBruteForce",
    "InitialAccess/RdpCompromised",
    "LateralMovement/RemoteService",
  ]);
});
