// These count calls, which no database changes, and are long: so they run once, on SQLite.
import { expect, test as base, vi } from "vitest";
import { accountsIn } from "@/lib/db/connections/connections";
import { DAY, MINUTE, SECOND, toIso } from "@/lib/model/time/time";
import { syncNow, syncReport } from "@/lib/server/core/sync/report";
import { rankAccounts } from "@/lib/server/overview/account-ranking";
import { needsOf } from "@/lib/server/overview/needs";
import { overviewOf } from "@/lib/server/overview/overview";
import { whatHappened } from "@/lib/server/overview/since";
import { openInProcess, type InProcess } from "@/testing/in-process";

const [broken, busy] = ["ACC-2000007", "ACC-2000150"];

const test = base.extend<{ parapet: InProcess }>({
  parapet: async ({}, use) => {
    const parapet = await openInProcess({}, { posture: true, managed: 200, sqlite: true });
    await use(parapet);
    await parapet.close();
  },
});

async function look(parapet: InProcess) {
  const context = parapet.as();
  const [overview, ranking] = await Promise.all([
    overviewOf(context, { days: 7 }),
    rankAccounts(context),
    needsOf(context),
    whatHappened(context, { since: toIso(context.now() - DAY) }),
  ]);
  return { ...overview, ranking };
}

const tenPeopleLook = (parapet: InProcess) =>
  Promise.all(Array.from({ length: 10 }, () => look(parapet)));

test("with 200 accounts being read, one hanging and ten people on the overview, a new incident shows within two polls", async ({
  parapet,
}) => {
  const { upstream, services } = parapet;
  await upstream.setFault("hang", { account: broken });
  await parapet.connect(parapet.provider);
  await services.jobs.start();
  const polls = async () =>
    (await upstream.calls()).filter(({ query }) => query.tenants && query.sortBy === "timestamp");
  const areAllKnown = async () => (await accountsIn(services.db, "all")).length === 201;
  await vi.waitUntil(async () => (await areAllKnown()) && (await polls()).length > 0, {
    timeout: 60_000,
    interval: 500,
  });
  expect((await upstream.calls()).some(({ account }) => account === broken)).toBe(true);

  await upstream.addIncident({ account: busy, threatScore: 10 });
  await upstream.clearCalls();
  const [overview] = await vi.waitUntil(
    async () => (await parapet.list()).total === 1 && tenPeopleLook(parapet),
    { timeout: 60_000, interval: 200 },
  );

  // A poll is due every five seconds, so two are the ten seconds that an incident may take.
  expect((await polls()).length).toBeLessThanOrEqual(2);
  expect(overview?.accounts).toHaveLength(201);
  expect(overview?.accounts[0]).toMatchObject({
    account: busy,
    attention: { criticalIncidents: 1 },
  });
  expect(overview?.ranking.items[0]).toMatchObject({ account: busy, figures: { critical: 1 } });
});

// It makes 47,000 calls, and so runs only with `npm run test:long`.
test.runIf(process.env.TEST_LONG)(
  "a day of 200 accounts, one of them broken, stays within half of the daily calls",
  { timeout: 600_000 },
  async ({ parapet }) => {
    const { upstream, services } = parapet;
    const STEP = 20 * MINUTE;
    const sync = async () => (await syncReport(parapet.as(), busy)).items;
    parapet.advance(DAY - (services.now() % DAY));
    const midnight = services.now();
    // A refusal, because the clock cannot move while a call hangs. Either is tried again as rarely.
    await upstream.setFault("error", { account: broken, status: 400 });
    await parapet.connect(parapet.provider);

    let steps = 0;
    for (; (steps + 1) * STEP < DAY; steps += 1) {
      await parapet.pass(Math.max(0, midnight + steps * STEP - services.now()));
      if (steps % 24 === 12) await syncNow(parapet.as(), { list: "overview" });
    }
    const [{ callsToday: counted = NaN } = {}] = await sync();
    const [overview] = await tenPeopleLook(parapet);

    expect((await sync())[0]?.callsToday).toBe(counted);
    expect(new Set(overview?.incomplete.map(({ account }) => account))).toEqual(new Set([broken]));
    // The clock moves in steps, so the polls that fell between them are added: two calls every 5 s.
    expect(Number(counted) + 2 * (DAY / (5 * SECOND) - steps)).toBeLessThan(100_000);
    expect((await sync()).find(({ resource }) => resource === "devices")?.everySeconds).toBeCloseTo(
      3_600,
      -2,
    );
  },
);
