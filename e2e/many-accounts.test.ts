// It counts calls, which no database changes, and is long: so it runs once, on SQLite.
import { expect, test, vi } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/model/time";
import { overviewOf } from "@/lib/server/overview/overview";
import { syncNow, syncReport } from "@/lib/server/sync/report";
import { openInProcess } from "@/testing/in-process";

const STEP = 20 * MINUTE;
const [hanging, busy] = ["ACC-2000007", "ACC-2000150"];

test(
  "with 200 accounts, one hanging and ten people on the overview, an incident shows at the next poll and a day stays within half the calls",
  { timeout: 600_000 },
  async ({ onTestFinished }) => {
    const parapet = await openInProcess({ TEST_DATABASE_URL: "" }, { posture: true, managed: 200 });
    onTestFinished(() => parapet.close());
    const { upstream, services } = parapet;
    const tenPeopleLook = () =>
      Promise.all(Array.from({ length: 10 }, () => overviewOf(parapet.as(), { days: 7 })));
    const callsToday = async () =>
      (await syncReport(parapet.as(), busy)).items[0]?.callsToday ?? NaN;
    parapet.advance(DAY - (services.now() % DAY));
    const midnight = services.now();
    await upstream.setFault("hang", { account: hanging });
    await parapet.connect(parapet.provider);

    // While the first read of everything is under way, and the one account has not answered at all.
    const firstRead = parapet.pass(0);
    await vi.waitUntil(
      async () => (await upstream.calls()).some(({ account }) => account === hanging),
      60_000,
    );
    await upstream.addIncident({
      account: busy,
      threatScore: 10,
      timestamp: new Date(services.now()).toISOString(),
    });
    await vi.waitUntil(async () => (await parapet.list()).total === 1, 60_000);
    await upstream.clearFaults();
    await upstream.setFault("error", { account: hanging, status: 400 });
    await firstRead;

    let polls = 0;
    while (services.now() + STEP < midnight + DAY - HOUR / 4) {
      await parapet.pass(STEP);
      polls += 1;
      if (polls % 12 === 0) await syncNow(parapet.as(), { list: "overview" });
    }
    const before = await callsToday();
    const [overview] = await tenPeopleLook();

    expect(await callsToday()).toBe(before);
    expect(overview?.accounts).toHaveLength(201);
    expect(overview?.accounts[0]).toMatchObject({
      account: busy,
      attention: { criticalIncidents: 1 },
    });
    expect(new Set(overview?.incomplete.map(({ account }) => account))).toEqual(new Set([hanging]));
    // The clock moves in steps, so the polls that fell between them are added: two calls every 5 s.
    const total = before + 2 * (DAY / (5 * SECOND) - polls);
    console.log(total, before);
    expect(total).toBeLessThan(100_000);
    expect(
      (await syncReport(parapet.as(), busy)).items.find(({ resource }) => resource === "devices")
        ?.everySeconds,
    ).toBeCloseTo(3_600, -2);
  },
);
