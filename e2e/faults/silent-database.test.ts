// Faults of PostgreSQL, and of the way to it, that close no connection and raise no error.
import { once } from "node:events";
import { connect as dial, createServer, type AddressInfo, type Socket } from "node:net";
import { sql } from "kysely";
import { test as base, describe, expect, onTestFinished } from "vitest";
import {
  connect,
  inTransaction,
  isOutage,
  DEFAULT_TIMEOUTS,
  type Db,
} from "@/lib/db/engine/database";
import { claimJob, holdClaim, renewClaims, scheduleJob } from "@/lib/db/jobs/jobs";
import { migrate } from "@/lib/db/migrate";
import { freshStorage } from "@/testing/storage";

const test = base.extend<{ url: string; db: Db }>({
  url: [
    async ({}, use) => {
      const storage = await freshStorage();
      await use(storage.env.DATABASE_URL ?? "");
      await storage.remove();
    },
    { scope: "file" },
  ],
  db: async ({ url }, use) => {
    const db = connect({ url });
    await use(db);
    await db.destroy();
  },
});

/** A way to the database whose open connections can be made to carry nothing more. */
async function cableTo(url: string) {
  const target = new URL(url);
  const sockets: Socket[] = [];
  const server = createServer((near) => {
    const far = dial(Number(target.port || 5432), target.hostname);
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: Object.assign(new URL(url), { host }).href,
    pull: () => sockets.forEach((socket) => socket.unpipe().pause()),
  };
}

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

const ask = async (db: Db) => (await sql`select 1 as answer`.execute(db)).rows;

describe.skipIf(!process.env.TEST_DATABASE_URL)("on PostgreSQL", () => {
  test("connections that die silently are an outage, and the pool gets new ones", async ({
    url,
  }) => {
    const cable = await cableTo(url);
    const db = connect(cable, { ...DEFAULT_TIMEOUTS, withDatabase: 3_000 });
    const fillPool = () => Array.from({ length: 10 }, () => inTransaction(db, "any", ask));
    await Promise.all(fillPool());

    cable.pull();
    const results = await Promise.all(fillPool().map((one) => one.catch(isOutage)));

    expect(results).toContain(true);
    expect(results).not.toContain(false);
    expect(await Promise.all(fillPool())).toEqual(Array(10).fill([{ answer: 1 }]));
    await db.destroy();
  });

  test("a server that is lost in a transaction does not keep its lock", async ({ url, db }) => {
    const cable = await cableTo(url);
    const lost = connect(cable, { withDatabase: 4_000, withServer: 3_000 });
    const locked = gate();
    const stranded = inTransaction(lost, "operations", (trx) => {
      cable.pull();
      locked.open();
      return ask(trx);
    }).catch(isOutage);
    await locked.opened;

    expect(await inTransaction(db, "operations", ask)).toEqual([{ answer: 1 }]);
    expect(await stranded).toBe(true);
    await lost.destroy();
  });

  test("a job that is stuck in a transaction holds up no other job's claim", async ({ db }) => {
    await migrate(db, 0);
    const job = (subject: string) => ({ kind: "chore", subject, claim: subject });
    for (const subject of ["stuck", "other"]) {
      await scheduleJob(db, job(subject), 0);
      await claimJob(db, job(subject), 0, 8);
    }

    const meanwhile = await inTransaction(db, "chore", async (trx) => {
      await holdClaim(trx, job("stuck"), 8);
      return {
        held: (await renewClaims(db, ["stuck", "other"], 100)).sort(),
        tookStuck: await claimJob(db, { ...job("stuck"), claim: "new" }, 50, 58),
        tookOther: await claimJob(db, { ...job("other"), claim: "new" }, 50, 58),
      };
    });

    expect(meanwhile).toEqual({ held: ["other", "stuck"], tookStuck: false, tookOther: false });
  });

  test("two transactions that wait for each other both end well", async ({ db }) => {
    const gates = { left: gate(), right: gate() };
    const cross = (own: keyof typeof gates, other: keyof typeof gates) =>
      inTransaction(db, own, async (trx) => {
        gates[own].open();
        await gates[other].opened;
        return inTransaction(trx, other, async () => own);
      });

    expect(await Promise.all([cross("left", "right"), cross("right", "left")])).toEqual([
      "left",
      "right",
    ]);
  });
});
