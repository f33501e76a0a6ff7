import { once } from "node:events";
import { statSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { test as base, expect, onTestFinished } from "vitest";
import { SimulatorControl } from "@/simulator/control/client";
import { startSimulator, type Simulator } from "@/simulator/start";
import { apiClient } from "@/testing/api-client";
import { freePort, runCommand, startCommand, type Place } from "@/testing/command";
import { connectionEnv, freshStorage, type Env } from "@/testing/storage";

const test = base.extend<{ place: Place; simulator: Simulator }>({
  place: async ({}, use) => {
    const storage = await freshStorage();
    await use({ folder: storage.folder, env: { ...storage.env, PORT: String(await freePort()) } });
    await storage.remove();
  },
  simulator: async ({}, use) => {
    const simulator = await startSimulator();
    await use(simulator);
    await simulator.close();
  },
});

const withEnv = (place: Place, env: Env) => ({ ...place, env: { ...place.env, ...env } });
const addAdmin = (place: Place, email = "ops@corp.example", ...more: string[]) =>
  runCommand(
    ["user", "add", email, "--role", "admin", ...more, "--password-stdin"],
    place,
    "a long password\n",
  );

test("people and tokens can be made before the first start, several at once", async ({ place }) => {
  const added = await Promise.all([
    addAdmin(place),
    addAdmin(place, "Two@corp.example", "--account", "ACC-1", "--account", "ACC-2"),
  ]);
  expect(added).toMatchObject([{ code: 0 }, { code: 0 }]);
  expect((await runCommand(["user", "list"], place)).stdout).toBe(
    "ops@corp.example\tadmin\tall accounts\tactive\ntwo@corp.example\tadmin\tACC-1,ACC-2\tactive\n",
  );
  const { stdout } = await runCommand(["token", "create", "ops@corp.example"], place);
  expect(stdout).toMatch(/^parapet_[\w-]{43}\n$/);

  const server = await startCommand(["serve"], place);
  onTestFinished(() => server.stop("SIGKILL"));
  const api = apiClient({ url: `http://127.0.0.1:${place.env.PORT}` }, stdout.trim());
  const events = (await api("/audit")).json.items.map(({ event, via }: Env) => `${event} ${via}`);
  expect(events).toEqual(["token.created command", "person.added command", "person.added command"]);
  expect(await server.stop()).toBe(0);
});

test("a mistake in `user` or `token` gets one line, and changes nothing", async ({ place }) => {
  await addAdmin(place);
  const mistakes = [
    await addAdmin(place),
    await addAdmin(place, "not-an-address"),
    await runCommand(
      ["user", "add", "b@corp.example", "--role", "viewer", "--password-stdin"],
      place,
      "short",
    ),
    await runCommand(["token", "create", "nobody@corp.example"], place),
  ];

  expect(mistakes.map(({ code, stdout, stderr }) => `${code} ${stdout}${stderr}`)).toEqual([
    "1 parapet: ops@corp.example exists already.\n",
    "1 parapet: EMAIL: is not an e-mail address\n",
    "1 parapet: password: needs at least 12 characters\n",
    "1 parapet: Nobody has the address nobody@corp.example.\n",
  ]);
  expect((await runCommand(["user", "list"], place)).stdout.split("\n")).toHaveLength(2);
});

test("a busy port gets one line", async ({ place }) => {
  const squatter = createServer().listen(0, "127.0.0.1");
  await once(squatter, "listening");
  onTestFinished(() => void squatter.close());
  const port = String((squatter.address() as AddressInfo).port);

  for (const args of [["serve"], ["demo"], ["simulator", "--port", port]]) {
    const { code, stderr } = await runCommand(args, withEnv(place, { PORT: port }));
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(new RegExp(`^parapet: Port ${port} is in use\\..*\\n$`)),
    ]);
  }
});

test("a wrong setting, or a database that is not there, gets one line with no secret in it", async ({
  place,
}) => {
  const nowhere = `postgres://parapet:hunter2@127.0.0.1:${await freePort()}/parapet`;

  expect(await runCommand(["serve"], withEnv(place, { PORT: "http" }))).toMatchObject({
    code: 1,
    stderr: "parapet: PORT: must be a whole number from 1 to 65535\n",
  });
  expect(
    await runCommand(
      ["serve"],
      withEnv(place, { DATABASE_URL: nowhere, PARAPET_SECRET: "s".repeat(32) }),
    ),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(
      /^parapet: DATABASE_URL: the database cannot be opened \(connect ECONNREFUSED [\d.:]+\)\n$/,
    ),
  });
});

test("the data folder and the generated secret are their owner's alone", async ({ place }) => {
  const dataDir = join(place.folder, "data");
  await runCommand(["user", "list"], { folder: place.folder, env: {} });

  expect([dataDir, join(dataDir, "secret")].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600,
  ]);
});

test("what `simulator` prints is a .env that `doctor` finds healthy, even saved by Notepad", async ({
  place,
}) => {
  const simulator = await startCommand(["simulator", "--port", "0", "--incidents", "10"], place);
  onTestFinished(() => simulator.stop());
  const settings = simulator.output().split("# Harbour\n")[1]?.split("\n\n")[0] ?? "";
  writeFileSync(join(place.folder, ".env"), `\uFEFF${settings.replaceAll("\n", "\r\n")}`);

  const { code, stdout } = await runCommand(["doctor"], place);

  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => line.split(".")[0]),
  ).toEqual(
    [
      "Settings",
      "Database",
      "Harbour: token",
      "Harbour: incidents",
      "Harbour: endpoint",
      "Harbour: MFA",
    ].map((check) => `ok      ${check}`),
  );
  expect(code).toBe(0);
});

test.for([
  [
    { PARAPET_ACCESS_PASSWORD: "wrong" },
    /FAILED +Northmill: token\..*Check the access ID and password/,
  ],
  [{ PARAPET_API_KEY: "wrong" }, /FAILED +Northmill: incidents\..*No service accepts the API key/],
  [
    { PARAPET_UPSTREAM_DIALECT: "watchguard" },
    /FAILED +Northmill: dialect\..*Set PARAPET_UPSTREAM_DIALECT=generic/,
  ],
  [
    { PARAPET_MFA_RESOURCE_ID: "999" },
    /ok +Northmill: endpoint.*\nFAILED +Northmill: MFA\..*resource id/,
  ],
  [{ PARAPET_API_KEY: "" }, /FAILED +Settings\. PARAPET_API_KEY: is required/],
] as const)(
  "`doctor` with %j fails, and gives the remedy",
  async ([env, finding], { place, simulator }) => {
    const connected = withEnv(place, {
      ...connectionEnv(simulator.url, simulator.accounts[0]),
      ...env,
    });

    expect(await runCommand(["doctor"], connected)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(finding),
    });
  },
);

test("an account that leaves the environment is no longer listed or read", async ({
  place,
  simulator,
}) => {
  await new SimulatorControl(simulator.url).addIncident();
  await addAdmin(place);
  const token = (await runCommand(["token", "create", "ops@corp.example"], place)).stdout.trim();
  const api = apiClient({ url: `http://localhost:${place.env.PORT}` }, token);
  const first = await startCommand(
    ["serve"],
    withEnv(place, connectionEnv(simulator.url, simulator.accounts[0])),
  );
  await expect
    .poll(async () => (await api("/incidents")).json.total)
    .toBe(1)
    .finally(() => first.stop());

  const second = await startCommand(["serve"], place);
  onTestFinished(() => second.stop());

  expect(second.output()).toContain("No account is connected yet");
  expect((await api("/incidents")).json).toMatchObject({ total: 0, asOf: null });
});

test("the server goes on when nobody reads its log any more", async ({ place, simulator }) => {
  const upstream = new SimulatorControl(simulator.url);
  const server = await startCommand(
    ["serve"],
    withEnv(place, connectionEnv(simulator.url, simulator.accounts[0])),
  );
  onTestFinished(() => server.stop("SIGKILL"));

  server.stopReading();
  await upstream.setFault("html");
  await upstream.clearCalls();

  // The first failure is logged, and a second poll shows that the server has outlived that.
  const polls = async () =>
    (await upstream.calls()).filter(({ query }) => query.sortBy === "timestamp");
  await expect.poll(async () => (await polls()).length).toBeGreaterThanOrEqual(2);
  expect(await server.stop()).toBe(0);
});
