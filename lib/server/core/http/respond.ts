import { isDiskFull, isOutage } from "@/lib/db/engine/database";
import { isProblem, problem, type Problem } from "@/lib/model/problem";
import type { Services } from "@/lib/server/core/services";
import { sharedServices } from "@/lib/server/core/shared-services";

function problemFor({ log, requestScope }: Services, error: unknown): Problem {
  if (isProblem(error)) return error;
  log.error({ err: error }, "A request failed");
  if (isDiskFull(error))
    return problem(503, "Parapet cannot save anything: its database's disk is full or failing.");
  if (isOutage(error)) return problem(503, "Parapet cannot reach its database. Try again shortly.");
  const reference = requestScope.getStore() ?? "none";
  return problem(500, `Parapet failed. Its log has the cause, under the reference ${reference}.`);
}

function problemResponse({ body }: Problem): Response {
  const headers = new Headers({ "Content-Type": "application/problem+json" });
  if (body.status === 401) headers.set("WWW-Authenticate", "Bearer");
  if (body.retryAfterSeconds) headers.set("Retry-After", String(body.retryAfterSeconds));
  return Response.json(body, { status: body.status, headers });
}

/** Gives the work the services, and turns whatever it throws into a problem. */
export async function respond(work: (services: Services) => Promise<Response>): Promise<Response> {
  const services = sharedServices();
  const response = await work(services).catch((error: unknown) =>
    problemResponse(problemFor(services, error)),
  );
  response.headers.set("Cache-Control", "no-store");
  response.headers.set("X-Content-Type-Options", "nosniff");
  return response;
}
