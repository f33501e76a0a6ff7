import { expect } from "vitest";
import { HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { personWith } from "@/lib/server/core/sessions/credentials";
import { setSecurity } from "@/lib/server/people/security";
import { createToken } from "@/lib/server/people/tokens";
import { dropToken, ownTokens, resumeToken, teamTokens } from "@/lib/server/people/tokens";
import { backupOf, emptyPlace, secret } from "@/testing/backup";
import { onDevices } from "@/testing/devices";
import type { InProcess } from "@/testing/in-process";
import { critical, hook, settle, test as base } from "@/testing/notifications";
import { unlinked } from "@/testing/operations";
import { enrolled } from "@/testing/people";

const test = base.extend({ env: secret });

async function restored(parapet: InProcess, file: string, keepTokens = false) {
  const target = await emptyPlace(parapet);
  await target.restore(file, keepTokens);
  return target.open();
}

test("a restore suspends API tokens until their owner or an admin resumes them", async ({
  parapet,
}) => {
  const admin = await enrolled(parapet, "admin", "admin");
  const second = await enrolled(parapet, "second", "admin");
  const analyst = await enrolled(parapet, "analyst", "analyst");
  await setSecurity(admin, { twoPersonRule: true });
  const secrets = [
    await createToken(admin, "analyst@corp.example"),
    await createToken(admin, "second@corp.example"),
  ];
  const [analysts, seconds] = [(await ownTokens(analyst))[0]!.id, (await ownTokens(second))[0]!.id];
  const file = await backupOf(parapet);
  await dropToken(analyst, analysts, "own");
  const working = (services: InProcess["services"]) =>
    Promise.all(
      secrets.map(async (one) => (await personWith(services, "token", one)) !== undefined),
    );

  const copy = await restored(parapet, file);

  expect(await working(copy)).toEqual([false, false]);
  expect(await teamTokens({ ...admin, ...copy })).toMatchObject([
    { suspended: true },
    { suspended: true },
  ]);
  await expect(resumeToken({ ...analyst, ...copy }, seconds, "own")).rejects.toThrow(
    "You have no such token",
  );
  await expect(resumeToken({ ...admin, ...copy }, seconds, "anyone")).rejects.toThrow(
    "only second@corp.example can",
  );
  await resumeToken({ ...second, ...copy }, seconds, "own");
  expect(await working(copy)).toEqual([false, true]);
  await resumeToken({ ...admin, ...copy }, analysts, "anyone");
  expect(await working(copy)).toEqual([true, true]);
  expect(await working(await restored(parapet, file, true))).toEqual([true, true]);
});

test("a restored copy repeats no notice, counts the open critical incidents once, and announces new ones", async ({
  parapet,
  upstream,
  receiver,
}) => {
  const admin = await enrolled(parapet, "admin", "admin");
  const device = await upstream.addDevice({ host_name: "Released since" });
  await settle(parapet);
  const until = toIso(parapet.services.now() + 10 * MINUTE);
  await onDevices(admin, "isolate", [device], { until, onExpiry: "release" });
  await hook(parapet, receiver);
  receiver.answer({ status: 503, headers: { "Retry-After": "60" } });
  await upstream.addIncident(critical(parapet, "Waiting in the backup", unlinked));
  await settle(parapet);
  await settle(parapet);
  const file = await backupOf(parapet);
  await upstream.addIncident(critical(parapet, "After the backup", unlinked));
  await settle(parapet, 10 * MINUTE);
  await settle(parapet);
  expect(receiver.received).toHaveLength(3);
  parapet.advance(HOUR);

  const copy = await restored(parapet, file);
  await upstream.addIncident(critical(parapet, "After the restore", unlinked));
  for (let look = 0; look < 3; look++) {
    await copy.jobs.drain();
    parapet.advance(5_000);
  }

  expect(receiver.titles().slice(3)).toEqual([
    "Critical incident: After the restore",
    "3 critical incidents are open after a restore",
  ]);
});
