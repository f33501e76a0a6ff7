import { expect, test } from "vitest";
import { MINUTE } from "@/lib/model/time/time";
import { allConnections } from "@/lib/server/connections/connections";
import { scheduleDiscovery } from "@/lib/server/connections/discovery";
import { faults, openForFaults, servicePaths } from "@/testing/faults";

test("whatever goes wrong with a provider's list of accounts, it says so and none is dropped", async (context) => {
  const parapet = await openForFaults(context, { managed: 2, hangs: true });
  const { upstream, services } = parapet;
  const stateNow = async () => {
    const [connection] = await allConnections(services);
    return { accounts: connection?.accounts.length, trouble: connection?.trouble };
  };

  await upstream.setFault("html", { path: servicePaths.platform });
  const { id } = await parapet.connect(parapet.provider);
  await parapet.pass();
  await upstream.clearFaults();
  await parapet.pass(5 * MINUTE);
  expect(await stateNow()).toEqual({ accounts: 3, trouble: null });

  const readList = async () => {
    await scheduleDiscovery(services.db, id, services.now());
    await parapet.pass(0);
  };
  for (const fault of [...faults, "samePage"] as const) {
    await (fault === "samePage"
      ? upstream.setQuirks({ ignoreCursor: true, largestPage: 1 })
      : upstream.setFault(fault, { path: "/children$" }));
    await readList();
    expect(await stateNow(), fault).toEqual({
      accounts: 3,
      trouble: expect.stringMatching(/could not be listed|did not list all/),
    });

    await upstream.clearFaults();
    await upstream.setQuirks({ ignoreCursor: false, largestPage: null });
    await readList();
    expect(await stateNow(), `after ${fault}`).toEqual({ accounts: 3, trouble: null });
  }
});
