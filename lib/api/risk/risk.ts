import { z } from "zod";
import { deviceLabels } from "@/lib/model/devices/device";
import { missingData } from "@/lib/model/lists/list";
import { riskDashboard, riskSetting, riskSettingChange } from "@/lib/model/risk/risk";
import { days, oneOf } from "@/lib/api/inputs";
import { listQuery } from "@/lib/api/list-route";
import { route } from "@/lib/api/route";

export const getRisk = route({
  method: "GET",
  path: "/risk",
  summary: "Devices by risk level, their trend, and the factors behind them, from the mirror",
  permission: "risk:read",
  query: listQuery.pick({ account: true }).extend({
    days: days(7, 30, 90, 365).default(30),
    type: oneOf(deviceLabels.type).optional(),
    platform: oneOf(deviceLabels.platform).optional(),
  }),
  response: riskDashboard,
});

const settings = z.object({ items: z.array(riskSetting), incomplete: z.array(missingData) });

export const getRiskSettings = route({
  method: "GET",
  path: "/accounts/{account}/risk-settings",
  summary: "Read from the vendor how each risk factor is judged",
  permission: "risk:read",
  response: settings,
});

export const changeRiskSettings = route({
  method: "PATCH",
  path: "/accounts/{account}/risk-settings",
  summary: "Change only the given fields of the named factors",
  permission: "risk:manage",
  audit: "riskSettings.changed",
  body: z.strictObject({
    items: z
      .array(riskSettingChange)
      .min(1, "is empty")
      .refine(
        (items) => new Set(items.map(({ factor }) => factor)).size === items.length,
        "names a factor twice",
      ),
  }),
  response: settings,
});
