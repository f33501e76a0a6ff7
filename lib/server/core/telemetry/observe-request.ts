import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { apiRoot, paramNames } from "@/lib/api/route";
import { routes } from "@/lib/api/routes";
import { SECOND } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";

const declared = new Set(Array.from(routes.values(), ({ path }) => apiRoot + path));
const fixed = new Set(["/api/health", "/api/ready", "/api/metrics"]);
for (const path of declared) if (!path.includes("{")) fixed.add(path);

// As in Next, a fixed part wins over a parameter.
const patterns = [...declared]
  .filter((path) => !fixed.has(path))
  .sort((a, b) => paramNames(a).length - paramNames(b).length)
  .map((template) => ({
    template,
    pattern: new RegExp(`^${template.replace(/\{\w+\}/g, "[^/]+")}$`),
  }));

/** One of a fixed set of names, so that no caller can add series to the metrics. */
function routeTemplate(path: string): string {
  if (fixed.has(path)) return path;
  if (path.startsWith("/_next/") || ["/icon.svg", "/robots.txt"].includes(path)) return "static";
  if (!path.startsWith("/api/")) return "page";
  if (path.startsWith("/api/auth/")) return "/api/auth";
  return patterns.find(({ pattern }) => pattern.test(path))?.template ?? "unknown";
}

/** Read every few seconds by browsers and monitors, or by the dozen for one page. */
const routine =
  /^(static|\/api\/(health|ready|metrics)|\/api\/v1\/(revisions|sync|operations\/\{id\}|.*\/transactions\/\{id\}))$/;
const methods = new Set(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"]);
/** As nginx records a caller who left before the response was sent. */
const CALLER_LEFT = 499;

/** Only a proxy may choose the id, and only one that is safe to log and to repeat. */
function requestIdOf({ headers }: IncomingMessage, trustedProxies: number): string {
  const given = headers["x-request-id"];
  const accepted = trustedProxies > 0 && typeof given === "string" && /^[\w.-]{8,64}$/.test(given);
  return accepted ? given : randomUUID();
}

function levelOf(method: string, route: string, status: number): "debug" | "info" | "warn" {
  if (status >= 500) return "warn";
  return status < 400 && method === "GET" && routine.test(route) ? "debug" : "info";
}

/** Gives a request its id, and counts and logs it when it ends. Returns the id. */
export function observeRequest(
  { settings, log, metrics }: Services,
  request: IncomingMessage,
  response: ServerResponse,
): string {
  const startedAt = performance.now();
  const requestId = requestIdOf(request, settings.trustedProxies);
  // A query may hold what someone searched for, and a malformed target anything at all.
  const path = /^\/[^?#]*/.exec(request.url ?? "")?.[0] ?? "";
  const method = request.method && methods.has(request.method) ? request.method : "other";
  response.setHeader("X-Request-Id", requestId);
  response.once("close", () => {
    const ms = performance.now() - startedAt;
    const route = routeTemplate(path);
    const status = response.writableEnded ? response.statusCode : CALLER_LEFT;
    metrics.countRequest({ method, route, status }, ms / SECOND);
    log[levelOf(method, route, status)](
      { requestId, method, route, path: path.slice(0, 200), status, ms: Math.round(ms) },
      "Request",
    );
  });
  return requestId;
}
