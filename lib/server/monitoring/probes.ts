// What supervisors, load balancers and Prometheus ask. None of it needs a person's sign-in.
import { createHash, timingSafeEqual } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { countSetAside } from "@/lib/db/activity/cursors";
import { checkDiskSpace } from "@/lib/db/engine/disk-space";
import {
  countJobsDueBefore,
  countOperationsIn,
  maxCallsOn,
  pingDatabase,
} from "@/lib/db/jobs/workload";
import { problem } from "@/lib/model/problem";
import { DAY, SECOND } from "@/lib/model/time/time";
import { bearerToken } from "@/lib/server/core/http/authenticate";
import { noSuchRoute } from "@/lib/server/core/http/plain-routes";
import { respond } from "@/lib/server/core/http/respond";
import type { Services } from "@/lib/server/core/services";
import { coverage } from "@/lib/server/core/sync/freshness";
import type { Reading } from "@/lib/server/core/telemetry/metrics";

const OVERDUE_AFTER = 60 * SECOND;

function single(name: string, help: string, value: number): Reading {
  return { name, help, values: [{ value }] };
}

/** One series for each kind of data, however many accounts there are. */
async function mirrorReadings({ db, now, resources }: Services): Promise<Reading[]> {
  const { parts } = await coverage({ db, now }, "all", resources);
  const kinds = resources.map(({ name }) => {
    const served = parts.filter(({ resource, switchedOff }) => resource === name && !switchedOff);
    return {
      name,
      oldest: served.flatMap(({ asOf }) => asOf ?? []).sort()[0],
      incompleteCount: served.filter(({ incomplete }) => incomplete.length > 0).length,
    };
  });
  return [
    {
      name: "parapet_data_age_seconds",
      help: "Time since the least recently read account was read",
      label: "resource",
      values: kinds.flatMap(({ name, oldest }) =>
        oldest ? { of: name, value: (now() - Date.parse(oldest)) / SECOND } : [],
      ),
    },
    {
      name: "parapet_data_troubled_accounts",
      help: "Accounts whose data is failing, late or not yet read in full",
      label: "resource",
      values: kinds.map(({ name, incompleteCount }) => ({ of: name, value: incompleteCount })),
    },
  ];
}

/** What the database says, and so the same on every server. */
async function storedReadings(services: Services): Promise<Reading[]> {
  const { db, now } = services;
  const setAside = await countSetAside(db, now() - DAY);
  return [
    ...(await mirrorReadings(services)),
    single(
      "parapet_upstream_calls_today",
      "Calls since midnight UTC with the API key that has made the most",
      await maxCallsOn(db, Math.floor(now() / DAY)),
    ),
    single(
      "parapet_jobs_overdue",
      "Jobs that have waited over a minute for a server to take them",
      await countJobsDueBefore(db, now() - OVERDUE_AFTER),
    ),
    single(
      "parapet_activity_set_aside",
      "Entries of the activity log that were given up on in the last 24 hours",
      [...setAside.values()].reduce((sum, count) => sum + count, 0),
    ),
    {
      name: "parapet_operations_waiting",
      help: "Operations that await approval, or have targets left to send",
      label: "state",
      values: [
        { of: "awaitingApproval", value: await countOperationsIn(db, "awaitingApproval") },
        { of: "running", value: await countOperationsIn(db, "running") },
      ],
    },
  ];
}

const DATABASE_WITHIN = 3 * SECOND;

/** Null if the read hangs: a probe must respond before its caller times out. */
function promptly<Value>(read: Promise<Value>): Promise<Value | null> {
  return Promise.race([read, delay(DATABASE_WITHIN, null, { ref: false })]);
}

export function ready(): Promise<Response> {
  return respond(async ({ db, stopping }) => {
    if (stopping.signal.aborted) throw problem(503, "This server is stopping.");
    if ((await promptly(pingDatabase(db).then(() => checkDiskSpace(db)))) === null)
      throw problem(503, "Parapet's database does not answer.");
    return Response.json({ status: "ready" });
  });
}

/** Digests are of one length, so the time taken says nothing of the token. */
function isSameToken(given: string, expected: string): boolean {
  const digest = (token: string): Buffer => createHash("sha256").update(token).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

export function metrics(request: Request): Promise<Response> {
  return respond(async (services) => {
    const { metricsToken } = services.settings;
    if (metricsToken === undefined) throw noSuchRoute();
    const given = bearerToken(request);
    if (!isSameToken(given ?? "", metricsToken))
      throw problem(401, "Send PARAPET_METRICS_TOKEN as `Authorization: Bearer TOKEN`.");

    // The counters matter most when the database is down.
    const stored = await promptly(storedReadings(services)).catch((error: unknown) => {
      services.log.error({ err: error }, "Metrics cannot be read from the database");
      return null;
    });
    const up = single("parapet_database_up", "Whether the database answered", stored ? 1 : 0);
    const { type, text } = await services.metrics.exposition([up, ...(stored ?? [])]);
    return new Response(text, { headers: { "Content-Type": type } });
  });
}
