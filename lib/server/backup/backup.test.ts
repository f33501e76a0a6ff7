import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect } from "vitest";
import { HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { addPerson } from "@/lib/server/auth/people";
import { receipt } from "@/lib/server/core/operations/request";
import { storedDevice } from "@/lib/server/devices/detail";
import { backupOf, emptyPlace, secret } from "@/testing/backup";
import { onDevices } from "@/testing/devices";
import { postureTest as test } from "@/testing/in-process";
import { writes } from "@/testing/operations";
import { storedRows } from "@/testing/stored-rows";
import { backUp } from "./backup";

test.override({ env: secret });

test("a backup comes back whole, into SQLite and from there into this engine, and holds no secret", async ({
  parapet,
  upstream,
}) => {
  const device = await upstream.addDevice({ host_name: "Zoë’s\nPC \u2028 😀" });
  await upstream.addIncidents(600);
  await upstream.addEvent(device, 1);
  await upstream.addPatch(device, { patch_cve_ids: ["CVE-2099-1"] });
  await upstream.addSoftware(device, { size: 5_000_000_000 });
  await parapet.pass();
  await parapet.services.upstreams.close();
  const { audit, activityLog, backfillBoundaries, ...original } = await storedRows(
    parapet.services.db,
  );

  const file = await backupOf(parapet);
  const between = await emptyPlace(parapet, { sqlite: true });
  await between.restore(file);
  const target = await emptyPlace(parapet);
  await target.open();
  expect(await target.restore(await backupOf(parapet, between.settings))).toMatchObject({
    sameSecret: true,
  });

  const {
    audit: auditAfter,
    activityLog: logAfter,
    backfillBoundaries: boundariesAfter,
    ...restored
  } = await storedRows((await target.open()).db);
  expect(original.incidents).toHaveLength(600);
  // Read without the backup's own paging.
  const terms = await parapet.services.db.selectFrom("incidentTerms").select("id").execute();
  expect(terms.length).toBeGreaterThan(1_000);
  expect(original.incidentTerms).toHaveLength(terms.length);
  expect(restored).toEqual(original);
  expect(original.activity).toHaveLength(600);
  expect(logAfter).not.toEqual(activityLog);
  expect(boundariesAfter).not.toEqual(backfillBoundaries);
  expect([audit?.length, auditAfter?.length]).toEqual([0, 2]);
  expect(gunzipSync(readFileSync(file)).toString()).not.toMatch(
    /simulated-northmill|a secret for tests/,
  );
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("a backup made while the mirror is being written is of one moment", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncidents(1_500);
  const syncing = parapet.pass();
  await expect.poll(async () => (await parapet.list()).total, { interval: 5 }).toBeGreaterThan(0);

  const file = await backupOf(parapet);
  await syncing;

  const target = await emptyPlace(parapet);
  await target.restore(file);
  const { incidents = [], mirrorRecords = [] } = await storedRows((await target.open()).db);
  expect(incidents.length).toBeGreaterThan(0);
  expect(mirrorRecords.filter((row) => JSON.parse(row)[1] === "incidents")).toHaveLength(
    incidents.length,
  );
});

test("a damaged file, a newer one, and a database that is not empty are refused, and a wrong secret is named", async ({
  parapet,
}) => {
  const file = await backupOf(parapet);
  const packed = readFileSync(file);
  const text = gunzipSync(packed).toString();
  const target = await emptyPlace(parapet, {
    env: { PARAPET_SECRET: "another secret, which is also long enough" },
  });
  const variants: [Buffer, string][] = [
    [Buffer.alloc(0), "is damaged"],
    [Buffer.from("SQLite format 3"), "is damaged"],
    [packed.subarray(0, -20), "is damaged"],
    [gzipSync(text.replace("Northmill", "Northmile")), "its digest does not match"],
    [gzipSync(text.replace(/[^\n]*\n$/, "")), "it ends early"],
    [gzipSync(text + text), "goes on after its end"],
  ];
  for (const [bytes, reason] of variants) {
    writeFileSync(target.file, bytes);
    await expect(target.restore(target.file)).rejects.toThrow(reason);
  }
  await expect(target.restore(`${file}.missing`)).rejects.toThrow("cannot be read (ENOENT)");
  expect(existsSync(target.settings.dataDir)).toBe(false);

  expect(await target.restore(file)).toMatchObject({ sameSecret: false });
  await expect((await target.open()).upstreams.of(parapet.north.accountId)).rejects.toThrow(
    "PARAPET_SECRET",
  );
  await expect(target.restore(file)).rejects.toThrow("The database is not empty");
  await expect(backUp(parapet.settings, file, 0)).rejects.toThrow("exists already");
  expect(readFileSync(file)).toEqual(packed);

  await parapet.services.db
    .insertInto("migrations")
    .values({ name: "9999-future", appliedAt: 1 })
    .execute();
  await expect(backupOf(parapet)).rejects.toThrow("from a newer release");
});

test("a restored copy replays no operation and releases no device", async ({
  parapet,
  upstream,
}) => {
  const admin = parapet.as(
    await addPerson(
      parapet.services,
      { email: "admin@corp.example", role: "admin", scope: "all" },
      null,
    ),
  );
  const [isolated, other] = await upstream.addDevices(2);
  await parapet.pass();
  await onDevices(admin, "isolate", [isolated], {
    until: toIso(parapet.services.now() + 10 * MINUTE),
    onExpiry: "release",
  });
  await parapet.pass();
  await parapet.pass();
  const unsent = await onDevices(admin, "reboot", [other], { options: { delayMinutes: 0 } });
  const waiting = await onDevices(parapet.as(), "release", [isolated]);

  const target = await emptyPlace(parapet);
  expect(await target.restore(await backupOf(parapet))).toMatchObject({
    stoppedOperations: 2,
    heldReleases: 1,
  });
  const copy = await target.open();
  await upstream.clearCalls();
  for (const wait of [0, 11 * MINUTE, MINUTE, HOUR]) {
    parapet.advance(wait);
    await copy.jobs.drain();
  }

  expect(await writes(parapet)).toEqual([]);
  const inCopy = { ...admin, ...copy };
  expect(await receipt(inCopy, unsent.id)).toMatchObject({
    state: "cancelled",
    targets: [{ outcome: "unknown" }],
  });
  expect(await receipt(inCopy, waiting.id)).toMatchObject({
    state: "cancelled",
    targets: [{ outcome: "cancelled" }],
  });
  expect(await storedDevice(copy, isolated)).toMatchObject({
    isolation: "isolated",
    isolationRecord: { note: "The isolation has reached its end." },
  });
});
