import { expect, test } from "vitest";
import { DAY, HOUR } from "@/lib/model/time/time";
import { mirroredResources } from "@/lib/server/start/resources";
import { pause } from "./budget";
import { jobName, partsOf } from "./resource";

const jobs = mirroredResources.flatMap((one) => partsOf(one).map((part) => jobName(one, part)));

test.for([2, 200, 2_000])(
  "over %i accounts, all but the incident poll make at most 41,000 calls a day",
  (accounts) => {
    const calls = 19;
    const paced = jobs.filter((job) => job !== "incidents.poll");
    const total = paced.reduce(
      (sum, job) => sum + (accounts * calls * DAY) / pause(job, calls, accounts),
      0,
    );

    expect(total).toBeLessThanOrEqual(41_000.001);
    expect(pause("incidents.poll", 2, accounts)).toBe(0);
  },
);

test("one account is never slowed, and 200 have their devices read hourly", () => {
  expect(pause("software.pass", 334, 1)).toBe(0);
  expect(pause("devices.pass", 1, 200)).toBe(HOUR);
});
