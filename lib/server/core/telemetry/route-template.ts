import { apiRoot, paramNames } from "@/lib/api/route";
import { routes } from "@/lib/api/routes";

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
export function routeTemplate(path: string): string {
  if (fixed.has(path)) return path;
  if (path.startsWith("/_next/") || ["/icon.svg", "/robots.txt"].includes(path)) return "static";
  if (!path.startsWith("/api/")) return "page";
  if (path.startsWith("/api/auth/")) return "/api/auth";
  return patterns.find(({ pattern }) => pattern.test(path))?.template ?? "unknown";
}
