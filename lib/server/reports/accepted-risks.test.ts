import { expect, vi } from "vitest";
import { acceptRisk, endAcceptedRisk } from "@/lib/server/patches/accepted-risks";
import { at, figuresFor, test } from "@/testing/figures";

test("a past month has the risks that were accepted then, and none that has come and gone since", async ({
  parapet,
  admin,
}) => {
  const accept = (value: string, from: string, until: string) => {
    vi.setSystemTime(from);
    const risk = { kind: "cve", value, reason: "The till", until: Date.parse(until) } as const;
    return acceptRisk(admin, parapet.north.accountId, risk);
  };
  await accept("CVE-2099-0001", "2026-08-30", "2026-09-01");
  await accept("CVE-2099-0001", "2026-09-02", "2026-09-20");
  const mistake = await accept("CVE-2099-0002", "2026-09-03", "2027-01-01");
  vi.setSystemTime("2026-09-04");
  await endAcceptedRisk(admin, mistake);
  await accept("CVE-2099-0003", "2026-10-01", "2026-10-02");
  await at(parapet, "2026-10-03");

  const day = (date: string) => `2026-09-${date}T00:00:00.000Z`;
  expect((await figuresFor(parapet, { month: "2026-09" })).acceptedRisks).toEqual([
    { title: "CVE-2099-0001", reason: "The till", since: day("02"), until: day("20") },
    { title: "CVE-2099-0002", reason: "", since: day("03"), until: day("04") },
  ]);
});
