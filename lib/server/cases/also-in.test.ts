import { expect } from "vitest";
import { test } from "@/testing/in-process";
import { critical } from "@/testing/notifications";
import { md5 } from "@/testing/operations";
import { caseDetailOf } from "./detail";

test("a case tells of its hash in another account only to those who reach that one", async ({
  parapet,
  upstream,
}) => {
  const { north, harbour } = parapet;
  await parapet.connect(harbour);
  await parapet.pass();
  const fields = critical(parapet, "Ransomware", { threatDetails: { md5 } });
  await upstream.addIncidents(2, fields);
  const other = await upstream.addIncident({ ...fields, account: harbour.accountId });
  await parapet.pass();
  const key = { account: north.accountId, id: "1" };

  const { alsoIn } = await caseDetailOf(parapet.as(), key);

  expect(alsoIn).toMatchObject([{ account: harbour.accountId, incidentCount: 1 }]);
  expect(await parapet.ids({ q: alsoIn[0]?.q, account: harbour.accountId })).toEqual([other.id]);
  const limited = await caseDetailOf(parapet.as({ scope: [north.accountId] }), key);
  expect(JSON.stringify(limited)).not.toContain(harbour.accountId);
});
