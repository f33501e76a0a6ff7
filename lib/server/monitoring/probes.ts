// What supervisors, load balancers and Prometheus ask. None of it needs a person's sign-in.
import { createHash, timingSafeEqual } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { checkDiskSpace } from "@/lib/db/engine/disk-space";
import { pingDatabase } from "@/lib/db/jobs/workload";
import { problem } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";
import { bearerToken } from "@/lib/server/core/http/authenticate";
import { noSuchRoute } from "@/lib/server/core/http/plain-routes";
import { respond } from "@/lib/server/core/http/respond";
import { single, storedReadings } from "./readings";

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
