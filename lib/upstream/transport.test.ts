import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base, expect, onTestFinished } from "vitest";
import type { ConnectionSettings } from "@/lib/model/connections/connection";
import { SimulatorControl } from "@/simulator/control/client";
import { startSimulator, type Simulator } from "@/simulator/start";
import { freePort } from "@/testing/command";
import { addressesOf } from "./addresses";
import { Network } from "./exchange";
import { IncidentClient } from "./incidents/client";
import { Transport } from "./transport";

const test = base.extend<{ simulator: Simulator; upstream: SimulatorControl }>({
  simulator: async ({}, use) => {
    const simulator = await startSimulator();
    await use(simulator);
    await simulator.close();
  },
  upstream: async ({ simulator }, use) => use(new SimulatorControl(simulator.url)),
});

function clientOf(
  { url, accounts }: Simulator,
  changes: Partial<ConnectionSettings> = {},
  now = Date.now,
) {
  const network = new Network();
  onTestFinished(() => network.close());
  const connection = { ...accounts[0], url, ...changes };
  const transport = new Transport(connection, {
    network,
    now,
    timeoutMs: 20_000,
    countCall: () => {},
  });
  return new IncidentClient(transport, connection.accountId, connection.dialect);
}

const log = async (upstream: SimulatorControl) =>
  (await upstream.calls()).map(
    ({ method, path, status }) => `${path.endsWith("token") ? "token" : method} ${status}`,
  );

const closing = { text: "", author: "analyst@corp.example", status: "closed" } as const;

test("an expired token is renewed unnoticed, once for all the calls that met it", async ({
  simulator,
  upstream,
}) => {
  const client = clientOf(simulator);
  const { id } = await upstream.addIncident();
  await client.get(id);
  await upstream.expireTokens();
  await upstream.clearCalls();

  await Promise.all([
    client.setStatus(id, closing),
    ...Array.from({ length: 8 }, () => client.get(id)),
  ]);

  expect((await log(upstream)).filter((line) => line.startsWith("token"))).toEqual(["token 200"]);
  expect(await upstream.commentsOf({ account: simulator.accounts[0].accountId, id })).toHaveLength(
    1,
  );
});

test("a token is renewed five minutes early, and a failed renewal fails no call", async ({
  simulator,
  upstream,
}) => {
  let minutes = 0;
  const client = clientOf(simulator, {}, () => minutes * 60_000);
  const { id } = await upstream.addIncident();
  await client.get(id);
  await upstream.clearCalls();
  await upstream.setFault("error", { path: "token" });

  minutes = 54;
  await client.get(id);
  expect(await log(upstream)).toEqual(["GET 200"]);

  minutes = 56;
  await client.get(id);
  await expect
    .poll(async () => (await log(upstream)).sort())
    .toEqual(["GET 200", "GET 200", "token 500"]);
});

test("a 401 that a new token does not cure is tried only twice, and is a 502 here", async ({
  simulator,
  upstream,
}) => {
  await upstream.setFault("error", { method: "GET", status: 401 });

  await expect(clientOf(simulator).get("x")).rejects.toMatchObject({ body: { status: 502 } });
  expect(await log(upstream)).toEqual(["token 200", "GET 401", "token 200", "GET 401"]);
});

test("a read is repeated after a passing 502, and a write after a 429", async ({
  simulator,
  upstream,
}) => {
  const client = clientOf(simulator);
  const { id } = await upstream.addIncident();
  await upstream.setFault("error", { method: "GET", status: 502, times: 2 });
  await upstream.setFault("rateLimit", { method: "PATCH", times: 1 });

  await client.get(id);
  await client.setStatus(id, closing);

  expect(await log(upstream)).toEqual([
    "token 200",
    "GET 502",
    "GET 502",
    "GET 200",
    "PATCH 429",
    "PATCH 200",
  ]);
});

test("a wrong password, and a refused connection, surely changed nothing", async ({
  simulator,
}) => {
  await expect(
    clientOf(simulator, { accessPassword: "wrong" }).setStatus("x", closing),
  ).rejects.toMatchObject({
    failure: {
      mayHaveActed: false,
      message: "The vendor did not accept the access ID and its password (400).",
    },
  });
  const overrides = { incidents: `http://127.0.0.1:${await freePort()}` };
  await expect(clientOf(simulator, { overrides }).setStatus("x", closing)).rejects.toMatchObject({
    failure: { mayHaveActed: false, kind: "unreachable" },
  });
});

test("a failure on a WatchGuard connection names WatchGuard", async ({ simulator, upstream }) => {
  const settings = { ...simulator.accounts[1], dialect: "watchguard" } as const;
  await expect(
    clientOf(simulator, { ...settings, accessPassword: "wrong" }).get("x"),
  ).rejects.toThrow("WatchGuard did not accept the access ID and its password (400).");
  await expect(clientOf(simulator, settings).get("x")).rejects.toThrow(
    /^WatchGuard refused the call \(404/,
  );
  await upstream.setFault("down");
  await expect(clientOf(simulator, settings).get("x")).rejects.toThrow(
    /^The connection to WatchGuard at 127\.0\.0\.1:\d+ broke/,
  );
});

test("an answer that never ends is cut off at the limit", async ({ simulator, upstream }) => {
  await upstream.setFault("endless", { method: "GET" });
  await expect(clientOf(simulator).get("x")).rejects.toThrow("limit of 32 MB");
});

async function serviceThat(answer: Parameters<typeof createServer>[1]) {
  const server = createServer({}, answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { incidents: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test("an error that echoes the key and the token does not pass them on", async ({ simulator }) => {
  const overrides = await serviceThat(({ headers }, response) => {
    response
      .writeHead(403)
      .end(JSON.stringify({ Message: `${headers["service-api-key"]}\n${headers.authorization}` }));
  });

  await expect(clientOf(simulator, { overrides }).get("x")).rejects.toThrow(
    "The vendor refused the call (403, “[secret] Bearer [secret]”).",
  );
});

test("a long Retry-After holds for the calls that follow", async ({ simulator }) => {
  let [calls, seconds] = [0, 0];
  const overrides = await serviceThat((_, response) => {
    calls += 1;
    response.writeHead(429, { "Retry-After": "60" }).end("Slow down");
  });
  const client = clientOf(simulator, { overrides }, () => seconds * 1_000);

  for (seconds of [0, 30, 61]) await expect(client.get("x")).rejects.toThrow("429");

  expect(calls).toBe(2);
});

test.for(["", "/", "/rest/", "/oauth/token", "/rest/threatsync/management"])(
  "a host pasted with %j gives the same addresses",
  (ending) => {
    expect(addressesOf({ url: `https://api.example${ending}` })).toEqual({
      token: "https://api.example/oauth/token",
      incidents: "https://api.example/rest/threatsync/management",
      mfa: "https://api.example/rest/authpoint/authentication",
      endpoint: "https://api.example/rest/endpoint-security/management",
      platform: "https://api.example/rest/platform",
    });
  },
);
