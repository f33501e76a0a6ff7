import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "@/lib/db/engine/database";
import type { SimulatorControl } from "@/simulator/control/client";
import { harbour, northmill } from "@/simulator/world/accounts";
import { apiClient } from "@/testing/api-client";
import { freePort, startCommand } from "@/testing/command";
import { startConsole, type ConsoleOptions } from "@/testing/console";
import { infected } from "@/testing/containment";
import { startMailServer } from "@/testing/mail-server";
import { unlinked, writes } from "@/testing/operations";
import { startReceiver } from "@/testing/receiver";
import type { Env } from "@/testing/storage";

const patiently = { timeout: 300_000, interval: 250 };
const STORM = process.env.TEST_LONG ? 5_000 : 600;
const contain = { q: "severity:critical", action: { kind: "contain" } };

type Device = Awaited<ReturnType<SimulatorControl["addDevices"]>>[number];

/** A console that has read its workstations, in accounts that have agreed to be contained. */
async function startSite(devicesEach: number, options: ConsoleOptions) {
  const devices: Device[] = [];
  const parapet = await startConsole({
    ...options,
    async before(upstream) {
      for (const { accountId: account } of options.secondAccount
        ? [northmill, harbour]
        : [northmill])
        devices.push(...(await upstream.addDevices(devicesEach, { account })));
    },
  });
  onTestFinished(parapet.stop);
  const api = apiClient(parapet, parapet.tokens.admin);
  const read = (path: string) => async () => (await api(path)).json;
  await expect
    .poll(read("/devices?limit=1"), patiently)
    .toMatchObject({ total: devices.length, incomplete: [] });
  await expect.poll(read("/incidents"), patiently).toMatchObject({ incomplete: [] });
  for (const account of new Set(devices.map((device) => device.account)))
    await api(`/accounts/${account}/profile`, { method: "PATCH", body: { autoContain: true } });

  const { upstream } = parapet;
  const devicesIn = async (call: string) =>
    (await writes(parapet))
      .filter(({ path }) => path.endsWith(call))
      .flatMap(({ body }) => (body as { device_ids: string[] }).device_ids);
  return {
    parapet,
    upstream,
    api,
    read,
    devices,
    isolated: () => devicesIn("/isolation"),
    scanned: () => devicesIn("/immediatescan"),
    attack: ({ account, id, hostName }: Device) =>
      upstream.addIncident(infected(id, hostName, { account, threatScore: 10 })),
    /** Returns the path of its hits. */
    async switchOn(name: string, rule: object) {
      const body = { name, accounts: "all", mode: "on", reason: "Drill", ...rule };
      const { status, json } = await api("/rules", { body });
      expect(status).toBe(201);
      return `/rules/${json.id}/hits`;
    },
    /** The devices of each request that waits for approval. */
    async asked() {
      const { items } = await read("/operations?q=state:waiting")();
      const requests = items.map(async ({ id }: { id: string }) => {
        const { targets } = await read(`/operations/${id}`)();
        return targets.flatMap((one: { step: number; id: string }) => (one.step ? [] : one.id));
      });
      return Promise.all<string[]>(requests);
    },
  };
}

test("a kill -9 at any point of a rule's work repeats nothing, and passes over nothing", async () => {
  const site = await startSite(3, { sqlite: true });
  const { parapet, upstream, api, read, devices } = site;
  const { PARAPET_DATA_DIR: folder = "" }: Env = parapet.place.env;
  const db = connect({ file: join(folder, "parapet.db") });
  onTestFinished(() => db.destroy());
  const contained = await site.switchOn("Contain", contain);
  const closed = await site.switchOn("Close", {
    q: "severity:low",
    action: { kind: "close", disposition: "benign" },
  });

  /** No job of this kind starts until the crash. */
  const hold = (kind: string) =>
    sql`create trigger held before update of claim on jobs
      when new.kind = ${sql.lit(kind)} and new.claim is not null
      begin select raise(ignore); end`.execute(db);
  const crash = () =>
    parapet.crash(async () => {
      await sql`drop trigger if exists held`.execute(db);
      await upstream.clearFaults();
    });
  const noise: string[] = [];
  async function arrive(device: Device) {
    const low = await upstream.addIncident({ ...unlinked, threatScore: 2 });
    noise.push(low.id);
    // Reading one stores it, so no poll has to be waited for.
    for (const { account, id } of [low, await site.attack(device)])
      await api(`/accounts/${account}/incidents/${id}`);
  }
  const outcomes = (hits: string) => async () =>
    (await read(hits)()).items.map(({ outcome }: { outcome: string }) => outcome);
  async function allDone(count: number) {
    for (const hits of [contained, closed])
      await expect.poll(outcomes(hits)).toEqual(Array(count).fill("done"));
    await expect.poll(site.scanned).toHaveLength(count);
    await expect.poll(read("/operations?q=state:running")).toMatchObject({ total: 0 });
  }

  // The incidents are stored, and no rule has seen them.
  await hold("activity.live");
  await arrive(devices[0]!);
  expect(await outcomes(contained)()).toEqual([]);
  await crash();
  await allDone(1);

  // The rules have decided, and nothing is sent.
  await hold("operation");
  await arrive(devices[1]!);
  await expect.poll(read("/operations?q=state:running")).toMatchObject({ total: 2 });
  expect(await site.isolated()).toHaveLength(1);
  await crash();
  await allDone(2);

  // The calls take effect, and their answers never come.
  await upstream.setFault("hangAfterEffect", { path: "/isolation$" });
  await upstream.setFault("hangAfterEffect", { method: "PATCH" });
  await arrive(devices[2]!);
  await expect
    .poll(async () => (await writes(parapet)).filter(({ status }) => status === null))
    .toHaveLength(2);
  await crash();
  await allDone(3);

  const ids = devices.map(({ id }) => id);
  const closes = (await writes(parapet)).filter(({ method }) => method === "PATCH");
  expect([await site.isolated(), await site.scanned()]).toEqual([ids, ids]);
  expect(closes.map(({ path }) => path.split("/").at(-1))).toEqual(noise);
  expect(await read("/operations")()).toMatchObject({ total: 6 });
});

test.runIf(process.env.TEST_DATABASE_URL)(
  "the caps hold with two servers, and with two rules that match the same devices",
  async () => {
    const site = await startSite(12, { secondAccount: true });
    const { parapet, api, read, devices } = site;
    const port = await freePort();
    const env = { ...parapet.place.env, PORT: String(port) };
    const second = await startCommand(["serve"], { ...parapet.place, env });
    onTestFinished(async () => void (await second.stop("SIGKILL")));
    const servers = [api, apiClient({ url: `http://localhost:${port}` }, parapet.tokens.admin)];
    await api("/automation", { method: "PATCH", body: { devicesInAll: 8 } });
    const rules = [
      await site.switchOn("By severity", contain),
      await site.switchOn("By score", { ...contain, q: "score:>8" }),
    ];

    // Each server stores half of the incidents, and so wakes its own consumers.
    await Promise.all(
      devices.map(async (device, place) => {
        const { account, id } = await site.attack(device);
        await servers[place % 2]!(`/accounts/${account}/incidents/${id}`);
      }),
    );

    for (const hits of rules) await expect.poll(read(hits)).toMatchObject({ total: 24 });
    await expect.poll(async () => (await site.asked()).flat()).toHaveLength(16);
    await expect.poll(read("/operations?q=state:running")).toMatchObject({ total: 0 });
    const isolated = await site.isolated();
    const inFirst = devices.slice(0, 12).filter(({ id }) => isolated.includes(id));
    expect(isolated).toHaveLength(8);
    expect(inFirst.length).toBeOneOf([3, 4, 5]);
    expect([...isolated, ...(await site.asked()).flat()].sort()).toEqual(
      devices.map(({ id }) => id).sort(),
    );
  },
);

test(
  "a storm of critical incidents isolates up to the cap, asks once in each account, and floods nobody",
  { timeout: 600_000 },
  async ({ annotate }) => {
    const [chat, smtp] = await Promise.all([startReceiver(), startMailServer()]);
    onTestFinished(chat.close);
    onTestFinished(smtp.close);
    const site = await startSite(STORM / 2, { sqlite: true, secondAccount: true, env: smtp.env });
    const { api, read, devices } = site;
    const events = ["criticalIncident", "caseOpened", "requestWaiting", "ruleFired"];
    await api("/webhooks", { body: { name: "Chat", format: "slack", url: chat.url, events } });
    await api("/webhooks", { body: { format: "email", to: ["on-call@corp.example"] } });
    const hits = await site.switchOn("Contain", contain);

    const began = Date.now();
    const answers: { status: number; ms: number }[] = [];
    async function hitsSoFar() {
      for (const list of ["/incidents?q=-status:closed", "/operations"]) {
        const asked = Date.now();
        answers.push({ status: (await api(list)).status, ms: Date.now() - asked });
      }
      return (await read(`${hits}?limit=1`)()).total;
    }
    async function storm() {
      for (const device of devices) await site.attack(device);
    }
    await Promise.all([storm(), expect.poll(hitsSoFar, patiently).toBe(STORM)]);
    await expect
      .poll(async () => (await site.asked()).map(({ length }) => length), patiently)
      .toEqual([STORM / 2 - 5, STORM / 2 - 5]);
    const slowest = Math.max(...answers.map(({ ms }) => ms));
    await annotate(`${STORM} took ${Date.now() - began} ms, and the slowest list ${slowest} ms`);

    await expect.poll(read("/operations?q=state:running")).toMatchObject({ total: 0 });
    expect(await site.isolated()).toHaveLength(10);
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200]));
    await expect.poll(() => Math.min(chat.received.length, smtp.seen.length)).toBeGreaterThan(0);
    // Five a minute to the chat, and as many mails for each of the two accounts.
    const minutes = Math.ceil((Date.now() - began) / 60_000);
    expect(chat.received.length).toBeLessThanOrEqual(5 * minutes);
    expect(smtp.seen.length).toBeLessThanOrEqual(10 * minutes);
  },
);
