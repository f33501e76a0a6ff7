import { expect } from "vitest";
import { postureTest as test } from "@/testing/in-process";
import { noise } from "@/testing/rules";
import { rankAccounts } from "./account-ranking";

test("a high incident outranks unprotected devices, and flaws are not known without the list", async ({
  parapet,
  upstream,
}) => {
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  await parapet.connect(parapet.harbour);
  await upstream.addDevice({}, { protection: { accumulated_protection_status: 2 } });
  await noise(parapet, "open", { account: harbour, threatScore: 8 });
  await noise(parapet, "closed", { threatScore: 10, status: "closed" });
  expect((await rankAccounts(parapet.as())).items[0]?.figures.criticalAndHigh).toBeNull();
  await parapet.pass();

  const { items, measures } = await rankAccounts(parapet.as());
  expect(items).toMatchObject([
    { account: harbour, figures: { critical: 0, criticalAndHigh: 1, unprotected: 0 } },
    { account: north, figures: { criticalAndHigh: 0, unprotected: 1, exploitedFlaws: null } },
  ]);
  expect(measures.exploitedFlaws.incomplete[0]?.reason).toContain("CISA's list has not been read");
  expect(JSON.stringify(await rankAccounts(parapet.as({ scope: [north] })))).not.toContain(harbour);
});
