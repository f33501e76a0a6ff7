import { expect, test } from "vitest";
import { z } from "zod";
import type { SimulatorOptions } from "@/simulator/start";
import { Caller, simulate } from "@/simulator/test-bench";
import { lantern } from "@/simulator/world/accounts";

const audiences = "/rest/platform/authorization/v1/audiences";
const children = (id: string) => `/rest/platform/accounts/v2/accounts/${id}/children`;
const first = "ACC-2000001";

async function bench(options: SimulatorOptions) {
  const simulated = await simulate(options);
  const provider = new Caller(simulated.url, lantern);
  await provider.signIn();
  async function actFor(accountId: string) {
    const { body } = await provider.send("POST", audiences, { accountId });
    const caller = new Caller(simulated.url, { ...lantern, accountId });
    await caller.signIn(undefined, undefined, z.object({ audience: z.string() }).parse(body));
    return caller;
  }
  return { ...simulated, provider, actFor };
}

test("children come in pages, delegated ones on request, and a child may have its own", async () => {
  const { provider, generic, actFor } = await bench({ managed: 40 });
  const own = children(lantern.accountId);
  const nested = await actFor("ACC-2000003");

  expect(await provider.get(own)).toMatchObject({
    items: { length: 25 },
    pageControls: { limit: 25, offset: 0, totalItems: 34 },
  });
  expect(await provider.get(`${own}?includeDelegatedAccounts=true&offset=2&limit=1`)).toEqual({
    items: [{ accountId: "ACC-2000003", name: "Cedar Legal", type: 1 }],
    pageControls: { limit: 1, offset: 2, totalItems: 38 },
  });
  expect(await nested.get(children("ACC-2000003"))).toMatchObject({
    items: [{ accountId: "ACC-2000004", type: 2 }, { accountId: "ACC-2000005" }],
  });
  expect(await provider.status("GET", `${own}?limit=101`)).toBe(400);
  expect(await generic.status("GET", children("ACC-1048213"))).toBe(403);
});

test("a child's paths take only its own audience, and only while it is managed", async () => {
  const { control, provider, generic, actFor } = await bench({ managed: 2, devices: 1 });
  const [child, sibling] = await Promise.all([actFor(first), actFor("ACC-2000002")]);
  const devices = child.endpoint("/devices?$count=true");
  const policy = `/rest/authpoint/authentication/v1/accounts/${first}/resources/5001/authenticationpolicy`;

  expect(await child.get(devices)).toMatchObject({ total_items: 12 });
  expect(await child.status("POST", policy, { login: "finance07" })).toBe(200);
  for (const other of [provider, sibling, generic]) {
    expect(await other.status("GET", devices)).toBe(403);
  }
  expect(await generic.status("POST", audiences, { accountId: first })).toBe(403);
  expect(await provider.status("GET", provider.endpoint("/devices"))).toBe(403);
  await control.removeManagedAccount(first);
  expect(await child.status("GET", devices)).toBe(403);
});

test("tenants=true merges every descendant's incidents, even those that share an id", async () => {
  const { control, provider } = await bench({ managed: 10, incidents: 1 });
  const { accountId } = await control.addManagedAccount("Quay Print");
  for (const account of [first, accountId]) await control.addIncident({ account, id: "same" });
  const newest = "/incidents?tenants=true&sortBy=timestamp&sortOrder=desc&limit=2";

  expect(await provider.get(newest)).toMatchObject({
    count: 62,
    items: [
      { id: "same", account: "ACC-2000011" },
      { id: "same", account: first },
    ],
  });
  expect(await provider.get("/incidents")).toEqual({ count: 0, items: [] });
});

test("a fault for one child spares the others", async () => {
  const { control, actFor } = await bench({ managed: 2 });
  const [child, sibling] = await Promise.all([actFor(first), actFor("ACC-2000002")]);
  await control.setFault("error", { account: first, status: 502 });

  expect(await child.status("GET", "/incidents")).toBe(502);
  expect(await sibling.status("GET", "/incidents")).toBe(200);
});

test("quirks move the endpoint service, and take away the licence for incidents", async () => {
  const { control, generic } = await simulate();
  const panda = "/rest/aether-endpoint-security/aether-mgmt/api/v1/accounts/ACC-1048213/licenses";
  const paths = [generic.endpoint("/licenses"), panda, "/incidents"];
  const statuses = () => Promise.all(paths.map((path) => generic.status("GET", path)));

  expect(await statuses()).toEqual([200, 404, 200]);
  await control.setQuirks({ pandaEndpoint: true, noIncidentLicence: true });
  expect(await statuses()).toEqual([404, 200, 403]);
});
