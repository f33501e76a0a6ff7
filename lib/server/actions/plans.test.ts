import { expect } from "vitest";
import { test } from "@/testing/in-process";
import { planOnAccount, planOnAccounts } from "./plans";

test("a connection cannot be blocked on a watchguard connection", async ({ parapet }) => {
  await parapet.connect(parapet.harbour);
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  const parameters = { srcAddr: "203.0.113.8", srcPort: 1, dstAddr: "10.0.0.5", dstPort: 2 };
  const request = { command: "blockConnection", parameters };

  expect((await planOnAccount(parapet.as(), north, request)).targets).toHaveLength(1);
  await expect(planOnAccounts(parapet.as(), [north, harbour], request)).rejects.toThrow(
    "does not let a client request blockConnection",
  );
});
