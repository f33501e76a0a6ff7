import type { KyselyPlugin } from "kysely";
import { expect } from "vitest";
import { offerContainment } from "@/lib/server/containment/offer";
import { contextOfIncident } from "@/lib/server/investigation/incident-context";
import { test } from "@/testing/in-process";
import { liveIncident } from "./detail";

/** Calls back before each statement that Kysely builds. */
const watching = (see: (kind: string) => void): KyselyPlugin => ({
  transformQuery: ({ node }) => (see(node.kind), node),
  transformResult: async ({ result }) => result,
});

test("an incident's entities are matched to devices without a query for each", async ({
  parapet,
  upstream,
}) => {
  const device = await upstream.addDevice({ host_name: "HOST-7" });
  const entities = Object.fromEntries(
    Array.from({ length: 1_001 }, (_, n) => [`e${n}`, { type: "endpoint", name: `host-${n}` }]),
  );
  const key = await upstream.addIncident({ entities });
  await parapet.pass();
  let queries = 0;
  const db = parapet.services.db.withPlugin(watching(() => (queries += 1)));
  const context = { ...parapet.as(), db };

  const detail = await liveIncident(context, key);
  await contextOfIncident(context, key);
  await offerContainment(context, key);

  expect(detail.entities.flatMap((entity) => entity.device ?? [])).toMatchObject([
    { id: device.id, match: "name" },
  ]);
  expect(queries).toBeLessThan(400);
});

test("with the disk full, an incident still opens as its saved copy", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addIncident({ summary: "Beacon" });
  await parapet.pass();
  await upstream.setStatus(key, "closed");
  const diskFull = watching((kind) => {
    if (kind === "InsertQueryNode")
      throw Object.assign(new Error("database or disk is full"), { code: "SQLITE_FULL" });
  });
  const log = parapet.services.log.child({}, { level: "silent" });
  const context = { ...parapet.as(), log, db: parapet.services.db.withPlugin(diskFull) };

  expect(await liveIncident(context, key)).toMatchObject({
    summary: "Beacon",
    stale: true,
    staleReason: "Parapet’s database cannot store what the vendor sent.",
  });
});
