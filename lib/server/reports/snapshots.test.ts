import { expect } from "vitest";
import { findSnapshots, saveSnapshots } from "@/lib/db/reports/snapshots";
import { holeOn } from "@/lib/model/reports/snapshot";
import { riskDashboardOf } from "@/lib/server/risk/dashboard";
import { snapshotAt, test } from "@/testing/figures";
import type { InProcess } from "@/testing/in-process";

const stored = async ({ services, north }: InProcess) => [
  ...(await findSnapshots(services.db, north.accountId, "2026-01-01", "2026-12-31")).values(),
];

test("a day has one row, which an outage does not erase, and a day that was not read is a hole", async ({
  parapet,
  upstream,
}) => {
  await upstream.addDevice();
  await snapshotAt(parapet, "2026-08-30T00:00:00Z");
  await upstream.addDevice({}, { protection: { accumulated_protection_status: 2 } });
  await snapshotAt(parapet, "2026-08-30T01:00:00Z");
  const morning = {
    day: "2026-08-30",
    devices: 2,
    protected: 1,
    risk: {},
    patches: {},
    licences: {},
  };
  expect(await stored(parapet)).toMatchObject([{ ...morning, incidents: "all" }]);

  await upstream.setFault("error");
  await snapshotAt(parapet, "2026-08-30T03:00:00Z");
  await snapshotAt(parapet, "2026-08-31T00:30:00Z");
  expect(await stored(parapet)).toMatchObject([
    { ...morning, incidents: "part" },
    { ...holeOn("2026-08-31"), incidents: "none" },
  ]);
});

test("a list that is doubted, or that the account has no licence for, is a hole beside the others", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ unlicensed: ["patches"] });
  const device = await upstream.addDevice();
  await snapshotAt(parapet, "2026-08-30T00:00:00Z");
  await upstream.removeDevice(device);
  await snapshotAt(parapet, "2026-08-31T00:00:00Z");

  expect(await stored(parapet)).toMatchObject([
    { devices: 1, protected: 1, patches: null },
    { ...holeOn("2026-08-31"), licences: { used: 0, total: 250 } },
  ]);
});

test("the risk trend goes on past the vendor's 30 days, and a day that lacks an account is a hole", async ({
  parapet,
}) => {
  const { north, harbour, services } = parapet;
  await parapet.connect(harbour);
  await snapshotAt(parapet, "2026-08-30T00:00:00Z");
  const assessed = (account: string, critical: number, days: number[]) =>
    saveSnapshots(
      services.db,
      account,
      days.map((day) => ({
        ...holeOn(`2026-07-${day}`),
        takenAt: 0,
        incidents: "all",
        risk: { critical, high: 0, medium: 0, none: 5 },
      })),
    );
  await assessed(north.accountId, 1, [26, 27, 28, 29, 30, 31]);
  await assessed(harbour.accountId, 10, [27, 29, 30, 31]);
  const trendOf = async (request: object, person = {}) => {
    const { trend, trendHoles, trendNote } = await riskDashboardOf(parapet.as(person), {
      days: 90,
      ...request,
    });
    const days = trend.slice(0, 5).map(({ date, critical }) => `${date.slice(5)} ${critical}`);
    return [days.join(", "), trendHoles, trendNote];
  };

  expect(await trendOf({})).toEqual([
    "07-26 1, 07-27 11, 07-29 11, 07-30 11, 07-31 11",
    ["2026-07-28"],
    "Up to 26 Jul 2026, the trend lacks accounts that have no history yet.",
  ]);
  const northmill = ["07-26 1, 07-27 1, 07-28 1, 07-29 1, 07-30 1", [], null];
  expect(await trendOf({ account: north.accountId })).toEqual(northmill);
  expect(await trendOf({}, { scope: [north.accountId] })).toEqual(northmill);
});
