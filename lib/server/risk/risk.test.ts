import { expect } from "vitest";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import { liveDevice } from "@/lib/server/devices/detail";
import type { SimulatorControl } from "@/simulator/control/client";
import { hostsMatching, listDevices } from "@/testing/devices";
import { postureTest as test } from "@/testing/in-process";
import { riskDashboardOf } from "./dashboard";
import { applyRiskSettings, riskSettingsOf } from "./settings";

async function fleet(upstream: SimulatorControl) {
  const add = async (members: Record<string, unknown>, codes: number[]) => {
    const device = await upstream.addDevice(members);
    await upstream.setFactors(device, codes);
    return device;
  };
  return {
    server: await add({ host_name: "SRV", type: 3 }, [10, 60]),
    laptop: await add({ host_name: "LT", type: 2 }, [60, 140]),
    desk: await add({ host_name: "WS", type: 1 }, [140]),
    fine: await add({ host_name: "OK", type: 1 }, []),
  };
}

test.for([false, true])(
  "each level and factor is the total of the devices that it opens (wrapped: %s)",
  async (wrappedRisk, { parapet, upstream }) => {
    await upstream.setQuirks({ wrappedRisk });
    await fleet(upstream);
    await parapet.pass();

    const risk = await riskDashboardOf(parapet.as(), { days: 7 });

    expect(risk).toMatchObject({
      levels: { critical: 1, high: 1, medium: 1, none: 1 },
      levelsNote: null,
      factors: [
        { factor: "noProtection", severity: "critical", devices: 1, reported: 1 },
        { factor: "antiTamperDisabled", severity: "high", devices: 2, reported: 2 },
        { factor: "exclusions", severity: "medium", devices: 2, reported: 2 },
      ],
      fixFirst: [{ hostName: "SRV", openIncidents: 0 }, { hostName: "LT" }, { hostName: "WS" }],
      incomplete: [],
    });
    expect(risk.trend.at(-1)).toMatchObject({ critical: 1, high: 1, medium: 1, none: 1 });
    expect(risk.trend.length).toBeOneOf([7, 8]);
    expect(await hostsMatching(parapet, "risk:high")).toEqual(["LT"]);
    expect(await hostsMatching(parapet, "factor:antiTamperDisabled")).toEqual(["LT", "SRV"]);
    expect(await riskDashboardOf(parapet.as(), { days: 7, type: "workstation" })).toMatchObject({
      levels: { critical: 0, high: 0, medium: 1, none: 1 },
      factors: [{ factor: "exclusions", devices: 1, reported: null }],
    });
  },
);

test("between hourly reads a factor shows both counts, and a device's page has its own factors live", async ({
  parapet,
  upstream,
}) => {
  const { desk, fine } = await fleet(upstream);
  await parapet.pass();
  await upstream.setFactors(desk, []);
  const exclusions = async () =>
    (await riskDashboardOf(parapet.as(), { days: 7 })).factors.find(
      ({ factor }) => factor === "exclusions",
    );

  await parapet.pass(5 * MINUTE);
  expect(await exclusions()).toMatchObject({ devices: 2, reported: 1 });
  await parapet.pass(HOUR);
  expect(await exclusions()).toMatchObject({ devices: 1, reported: 1 });

  await upstream.setFactors(fine, [140, 70]);
  expect(await liveDevice(parapet.as(), fine)).toMatchObject({
    risk: "critical",
    riskFactors: [
      { factor: "fileAntivirusDisabled", severity: "critical" },
      { factor: "exclusions", severity: "medium" },
    ],
    riskError: null,
  });
});

test("unlicensed risk shows no zero, and marks the device list only where it asks about risk", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ unlicensed: ["risk"] });
  const { server } = await fleet(upstream);
  await parapet.pass();

  expect(await riskDashboardOf(parapet.as(), { days: 30 })).toMatchObject({
    levels: { critical: null, high: null, medium: null, none: null },
    unassessed: 4,
    cards: { levels: { incomplete: [{ reason: expect.stringContaining("no licence") }] } },
  });
  expect(await listDevices(parapet)).toMatchObject({ total: 4, incomplete: [] });
  expect(await listDevices(parapet, { q: "risk:critical" })).toMatchObject({
    total: 0,
    incomplete: [{}],
  });
  expect(await liveDevice(parapet.as(), server)).toMatchObject({
    stale: false,
    risk: "unknown",
    riskError: expect.stringContaining("403"),
  });
});

test("if only the devices' levels fail, the upstream's totals stand in and say so", async ({
  parapet,
  upstream,
}) => {
  await fleet(upstream);
  await upstream.setFault("error", { path: "devicesrisk", status: 400 });
  await parapet.pass();

  expect(await riskDashboardOf(parapet.as(), { days: 30 })).toMatchObject({
    levels: { critical: 1, high: 1, medium: 1, none: 1 },
    levelsNote: expect.stringContaining("The device list is incomplete"),
    factors: [{ devices: null, reported: 1 }, {}, {}],
    cards: { trend: { incomplete: [] } },
  });
});

test("saving settings changes only what was edited, is audited with before and after, and reassesses devices", async ({
  parapet,
  upstream,
}) => {
  const account = parapet.north.accountId;
  await fleet(upstream);
  await parapet.pass();
  expect((await riskSettingsOf(parapet.as(), account)).items).toHaveLength(18);
  await upstream.changeRiskSetting(50, { enable: false });
  await upstream.changeRiskSetting(160, { severity: 40 });
  const notes: unknown[] = [];

  await applyRiskSettings({ ...parapet.as(), note: async (one) => void notes.push(one) }, account, [
    { factor: "exclusions", severity: "critical" },
    { factor: "criticalPatchesPending", threshold: 7 },
  ]);

  expect(
    (await upstream.riskSettings()).filter(({ factor }) => [50, 140, 160].includes(Number(factor))),
  ).toMatchObject([
    { enable: false },
    { enable: true, severity: 40, threshold: null },
    { enable: true, severity: 40, threshold: 7 },
  ]);
  expect(notes).toMatchObject([
    {
      details: {
        before: [{ severity: "medium" }, { threshold: 30 }],
        after: [{ severity: "critical" }, { threshold: 7 }],
      },
    },
  ]);
  await parapet.pass(0);
  expect(await hostsMatching(parapet, "risk:critical")).toEqual(["LT", "SRV", "WS"]);
});

test("processed_ok: false is a failure", async ({ parapet, upstream }) => {
  await upstream.setQuirks({ refuseRiskUpdate: true });

  await expect(
    applyRiskSettings(parapet.as(), parapet.north.accountId, [
      { factor: "exclusions", enabled: false },
    ]),
  ).rejects.toThrow("did not process the settings. Nothing was changed.");
});
