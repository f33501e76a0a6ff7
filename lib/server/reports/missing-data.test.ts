import { expect, vi } from "vitest";
import { updateAccounts } from "@/lib/db/connections/connections";
import { at, figuresFor, loadExploitedFlaws, snapshotAt, test } from "@/testing/figures";
import { noise } from "@/testing/rules";

const nothing = {
  detections: null,
  nextSteps: null,
  exploited: null,
  licences: null,
  posture: { end: null, before: null },
};

test("an account with no data claims nothing: before it is read, and for the time before it was connected", async ({
  parapet,
}) => {
  const unread = await figuresFor(parapet, { month: "2026-07" });
  expect(unread).toMatchObject({ ...nothing, incidents: { total: 0 } });
  expect(unread.notRead[0]).toBe(
    "The incidents have not been read yet, so there may have been incidents that this report does not show.",
  );

  await snapshotAt(parapet, "2026-08-30T00:00:00Z");
  expect(await figuresFor(parapet, { month: "2026-07" })).toMatchObject({
    detections: null,
    posture: { end: null, before: null },
    exploited: null,
    notRead: [
      "Monitoring began on 30 Aug 2026. Earlier incidents are those that were still on record then, and have no response times.",
      "Detections were not read for this period.",
      "There is no record of protection, encryption, risk, patches and licences for any day of this period.",
      "No list of exploited flaws has been loaded, so which flaws attackers use is not known.",
    ],
  });
  const underWay = await figuresFor(parapet, { month: "2026-08" });
  expect(underWay).toMatchObject({
    detections: 0,
    posture: { end: { devices: 0 } },
    nextSteps: [],
  });
  expect(underWay.notRead).toEqual(
    expect.arrayContaining([
      "The period had not ended. This report covers it up to 30 Aug 2026, 00:00:00 UTC.",
      "Detections are counted only from 23 Aug 2026.",
    ]),
  );
});

test.for(["switched off", "refused by the vendor"])(
  "with the endpoint service %s, there are incidents and no word on devices",
  async (why, { parapet, upstream }) => {
    await loadExploitedFlaws(parapet);
    await upstream.addDevice();
    await noise(parapet, "one");
    if (why === "switched off")
      await updateAccounts(parapet.services.db, [parapet.north.accountId], { endpoint: 0 });
    else await upstream.setQuirks({ noEndpointLicence: true });
    await snapshotAt(parapet, "2026-08-30T00:00:01Z");

    expect(
      await figuresFor(parapet, { from: "2026-08-30", to: "2026-08-30T00:00:01Z" }),
    ).toMatchObject({
      ...nothing,
      incidents: { total: 1 },
      notRead: [
        "The endpoint service is not read for this account, so this report says nothing about its devices, detections, patches or licences.",
      ],
    });
  },
);

test("a late poll casts no doubt on a period that has ended, and an outage of hours does", async ({
  parapet,
}) => {
  await at(parapet, "2026-08-30T00:10:00Z");
  const doubts = async (time: string) => {
    vi.setSystemTime(time);
    const { notRead } = await figuresFor(parapet, {
      from: "2026-08-30",
      to: "2026-08-30T00:05:00Z",
    });
    return notRead.filter((sentence) => sentence.startsWith("Not all incidents"));
  };
  expect(await doubts("2026-08-30T00:11:00Z")).toEqual([]);
  expect(await doubts("2026-08-30T02:00:00Z")).toHaveLength(1);
});
