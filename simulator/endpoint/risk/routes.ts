import { Hono } from "hono";
import { z } from "zod";
import type { Guarded } from "@/simulator/access/guard";
import { readFiltered } from "@/simulator/endpoint/filter";
import { listPage } from "@/simulator/endpoint/list-page";
import { listParameters } from "@/simulator/endpoint/list-parameters";
import { checked, noParameters, readBody, readQuery } from "@/simulator/http/input";
import type { Fields } from "@/simulator/incidents/records";
import type { State } from "@/simulator/state";
import { assess } from "./assessment";
import { detectedRiskFilter, deviceRiskFilter } from "./filter";
import { settingsUpdate, updateSettings } from "./settings";
import { detectedRisks, deviceRisk, riskStatistics, riskSummary } from "./wire";

const detectedQuery = z.strictObject({ $filter: detectedRiskFilter });
const deviceQuery = listParameters([])
  .omit({ $orderby: true })
  .extend({ $filter: deviceRiskFilter });
const period = z.enum(["7", "30"]).default("30").transform(Number);

export function riskRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();

  function items(data: Fields[]): Response {
    return Response.json(state.quirks.wrappedRisk ? { data } : data);
  }

  routes.get("/companyrisksummary", async ({ req, var: { tenant } }) => {
    readQuery(req, noParameters);
    return Response.json(riskSummary(await assess(tenant, Date.now())));
  });

  routes.get("/detectedrisks", async ({ req, var: { tenant } }) => {
    const { $filter } = readFiltered(req, detectedQuery);
    const assessments = (await assess(tenant, Date.now())).filter($filter);
    const data = detectedRisks(assessments, tenant.posture.riskSettings);
    return Response.json({ data, total_items: data.length });
  });

  routes.get("/devicesrisk", async ({ req, var: { tenant } }) => {
    const query = readFiltered(req, deviceQuery);
    const now = Date.now();
    return listPage(query, state.quirks, {
      rows: (await assess(tenant, now)).filter(query.$filter),
      searched: ({ device }) => [device.members.host_name],
      present: (assessment) => deviceRisk(assessment, now),
      deviceId: ({ device }) => device.members.device_id,
    });
  });

  routes.get("/statisticsbydate/:period?", async ({ req, var: { tenant } }) => {
    readQuery(req, noParameters);
    const days = checked(period, req.param("period"), "period");
    const now = Date.now();
    return items(riskStatistics(await assess(tenant, now), days, now));
  });

  routes.get("/configuration", ({ req, var: { tenant } }) => {
    readQuery(req, noParameters);
    return items([...tenant.posture.riskSettings.values()]);
  });

  routes.patch("/updateconfiguration", async ({ req, var: { tenant } }) => {
    const body = await readBody(req, settingsUpdate);
    const accepted = !state.quirks.refuseRiskUpdate;
    if (accepted) updateSettings(tenant.posture.riskSettings, body.risk_settings_list);
    return Response.json({ processed_ok: accepted });
  });

  return routes;
}
