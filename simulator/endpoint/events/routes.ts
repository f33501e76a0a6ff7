import { Hono } from "hono";
import { z } from "zod";
import type { Guarded } from "@/simulator/access/guard";
import { readFiltered, spanLength, spanPattern } from "@/simulator/endpoint/filter";
import { pageBounds } from "@/simulator/endpoint/list-page";
import { paging } from "@/simulator/endpoint/list-parameters";
import { checked, noParameters, readQuery } from "@/simulator/http/input";
import type { Fields } from "@/simulator/incidents/records";
import type { State } from "@/simulator/state";
import { day } from "@/simulator/world/time";
import { eventCounters, securityOverview, type CounterPeriods } from "./counters";
import { eventTypes } from "./log";

const [antivirusCode, othersCode] = ["33001", "32001"];

const digits = z
  .string()
  .regex(/^[1-9]\d*$/)
  .transform(Number);
const overviewPath = z.object({ period: digits.pipe(z.literal([1, 7, 30])) });
const counterPath = z.object({
  type: digits.refine((mask) => mask < 64 || mask === 255, "Expected a sum of 1 to 32, or 255"),
});
const exportPath = z.object({
  type: digits.pipe(z.literal(Object.values(eventTypes))),
  period: digits.pipe(z.literal([1, 7])),
});

const counterFilter = new RegExp(
  `^(${antivirusCode}|${othersCode}) AmongTheLast (${spanPattern})$`,
);
const counterQuery = z.strictObject({ filter: z.string().regex(counterFilter).optional() });
const exportQuery = z.strictObject({
  hostname: z.base64().min(1).optional(),
  top: paging.shape.$top,
  skip: paging.shape.$skip,
});

const emptyExports = { null: "null", object: "{}", total: '{"total_items":0}', nothing: "" };

function periodsOf(filter: string | undefined, now: number): CounterPeriods {
  const [, code, span = ""] = counterFilter.exec(filter ?? "") ?? [];
  const since = (family: string): number => now - (code === family ? spanLength(span) : 30 * day);
  return { antivirusSince: since(antivirusCode), othersSince: since(othersCode) };
}

function onHost(events: Fields[], encodedName: string): Fields[] {
  const name = Buffer.from(encodedName, "base64").toString().toLowerCase();
  return events.filter(({ host_name }) => String(host_name).toLowerCase() === name);
}

function asDocumented({ likelihood_of_being_malicious: likelihood, ...rest }: Fields): Fields {
  return { like_lihood_of_being_malicious: likelihood, ...rest };
}

export function eventRoutes({ quirks }: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();

  routes.get("/securityoverview/:period", ({ req, var: { tenant } }) => {
    readQuery(req, noParameters);
    const since = Date.now() - checked(overviewPath, req.param(), "path").period * day;
    return Response.json(securityOverview(tenant, since, quirks.otherCounterNames));
  });

  routes.get("/securityeventcounters/:type", ({ req, var: { tenant } }) => {
    const { type: mask } = checked(counterPath, req.param(), "path");
    const periods = periodsOf(readFiltered(req, counterQuery).filter, Date.now());
    return Response.json(eventCounters(tenant, mask, periods, quirks.otherCounterNames));
  });

  routes.get("/securityevents/:type/export/:period", ({ req, var: { tenant } }) => {
    const { type, period } = checked(exportPath, req.param(), "path");
    const { hostname, top, skip } = readQuery(req, exportQuery);
    const all = tenant.posture.events.since(type, Date.now() - period * day);
    const found = hostname === undefined ? all : onHost(all, hostname);
    const kept = found.slice(...pageBounds(quirks, top, skip));
    if (kept.length === 0) {
      const headers = { "Content-Type": "application/json" };
      return new Response(emptyExports[quirks.emptyExport], { headers });
    }
    return Response.json({
      data: quirks.documentedLikelihood ? kept.map(asDocumented) : kept,
      total_items: quirks.eventTotalIsTrue ? found.length : kept.length,
    });
  });

  return routes;
}
