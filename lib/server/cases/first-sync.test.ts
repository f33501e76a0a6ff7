import { expect, onTestFinished, test } from "vitest";
import { openInProcess } from "@/testing/in-process";
import { toldTo } from "@/testing/notifications";
import { servedCases } from "./list";

test("the first sync of the demo's 2,000 incidents finds its two attacks", async () => {
  const parapet = await openInProcess({}, { seeded: { incidents: 2_000 } });
  onTestFinished(() => parapet.close());
  await parapet.connect(parapet.north);
  await parapet.connect(parapet.harbour);
  await parapet.pass();

  const { items } = await parapet.page(servedCases);
  expect(items.map(({ title, incidentCount }) => [title, incidentCount])).toEqual([
    ["Ransomware on FIN-LT-014 and 4 more devices", 9],
    ["Logon after RDP brute force on SRV-TS-01 and 1 more device", 3],
  ]);
  expect(await toldTo(parapet)).toEqual([]);
});
