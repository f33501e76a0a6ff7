import { changeRiskSettings, getRiskSettings } from "@/lib/api/risk/risk";
import { handle } from "@/lib/server/core/http/handle";
import { applyRiskSettings, riskSettingsOf } from "@/lib/server/risk/settings";

export const GET = handle(getRiskSettings, (context, { params }) =>
  riskSettingsOf(context, params.account),
);

export const PATCH = handle(changeRiskSettings, (context, { params, body }) =>
  applyRiskSettings(context, params.account, body.items),
);
