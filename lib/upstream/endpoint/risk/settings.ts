import { z } from "zod";
import type { RiskSetting, RiskSettingChange } from "@/lib/model/risk/risk";
import type { EndpointClient } from "@/lib/upstream/endpoint/client";
import { unreadableResponse, UpstreamProblem } from "@/lib/upstream/failure";
import { flag, integer, anyObject, readEach, type Fields } from "@/lib/upstream/lenient";
import * as codes from "./codes";
import { listOf, readRisk } from "./figures";

export interface StoredSetting {
  setting: RiskSetting;
  /** Sent back unchanged, so that codes that Parapet does not know are preserved. */
  raw: Fields;
}

function readSetting(record: unknown): StoredSetting | undefined {
  const raw = anyObject.safeParse(record).data;
  const factor = codes.factor.parse(raw?.factor);
  if (!raw || factor === "unknown") return undefined;
  const setting = {
    factor,
    enabled: flag.parse(raw.enable),
    severity: codes.severity.parse(raw.severity),
    recommendedSeverity: codes.severity.parse(raw.recommended_severity),
    threshold: integer.parse(raw.threshold),
    supported: flag.parse(raw.supported) ?? true,
  };
  return { setting, raw };
}

export async function readRiskSettings(
  client: EndpointClient,
): Promise<{ items: StoredSetting[]; unreadable: number }> {
  const call = { path: ["configuration"] };
  return readEach(await readRisk(client, call, listOf(z.unknown()), "risk settings"), readSetting);
}

const updateResponse = z.object({ processed_ok: z.boolean() });

export async function updateRiskSettings(
  client: EndpointClient,
  edits: readonly { stored: StoredSetting; change: RiskSettingChange }[],
): Promise<void> {
  const list = edits.map(({ stored: { raw, setting }, change }) => ({
    factor: raw.factor,
    enable: change.enabled ?? raw.enable,
    severity: change.severity ? codes.severityCodes[change.severity] : raw.severity,
    threshold: change.threshold ?? setting.threshold,
    // These three have no effect, and the upstream requires them.
    recommended_severity: raw.recommended_severity ?? 0,
    edited_by_user: raw.edited_by_user ?? true,
    supported: setting.supported,
  }));
  const path = ["riskassessment", "updateconfiguration"];
  const json = await client.call({ method: "PATCH", path, body: { risk_settings_list: list } });
  const response = updateResponse.safeParse(json).data;
  if (!response) throw unreadableResponse("a confirmation");
  if (response.processed_ok) return;
  const message = "The vendor answered that it did not process the settings.";
  throw new UpstreamProblem({ kind: "refused", message, mayHaveActed: false });
}
