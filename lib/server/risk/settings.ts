import type { MissingData } from "@/lib/model/lists/list";
import { invalid } from "@/lib/model/problem";
import type { RiskSetting, RiskSettingChange } from "@/lib/model/risk/risk";
import { counted } from "@/lib/model/text/words";
import type { Context } from "@/lib/server/core/context";
import { scheduleSync } from "@/lib/server/core/sync/schedule";
import { readRiskSettings, updateRiskSettings } from "@/lib/upstream/endpoint/risk/settings";
import { explainedWrite, isUpstreamProblem } from "@/lib/upstream/failure";
import { riskResources } from "./mirror";

interface Settings {
  items: RiskSetting[];
  incomplete: MissingData[];
}

function settingsOf(account: string, items: RiskSetting[], unreadable: number): Settings {
  const reason = `${counted(unreadable, "factor")} could not be read.`;
  return { items, incomplete: unreadable > 0 ? [{ account, reason }] : [] };
}

export async function riskSettingsOf({ upstreams }: Context, account: string): Promise<Settings> {
  const { items, unreadable } = await readRiskSettings((await upstreams.of(account)).endpoint);
  return settingsOf(
    account,
    items.map(({ setting }) => setting),
    unreadable,
  );
}

function changed(setting: RiskSetting, change: RiskSettingChange | undefined): RiskSetting {
  return {
    ...setting,
    enabled: change?.enabled ?? setting.enabled,
    severity: change?.severity ?? setting.severity,
    threshold: change?.threshold ?? setting.threshold,
  };
}

const editable = ({ factor, enabled, severity, threshold }: RiskSetting): Partial<RiskSetting> => ({
  factor,
  enabled,
  severity,
  threshold,
});

/** The vendor only accepts whole factors, so the unedited fields are read just before sending. */
export async function applyRiskSettings(
  { db, upstreams, note, now }: Context,
  account: string,
  changes: readonly RiskSettingChange[],
): Promise<Settings> {
  const { endpoint } = await upstreams.of(account);
  const { items, unreadable } = await readRiskSettings(endpoint);
  const edits = changes.map((change, index) => {
    const stored = items.find(({ setting }) => setting.factor === change.factor);
    if (stored?.setting.supported) return { stored, change };
    throw invalid(`items.${index}.factor`, "is not one that this account's product has");
  });
  const before = edits.map(({ stored }) => editable(stored.setting));
  const after = edits.map(({ stored, change }) => editable(changed(stored.setting, change)));
  await note({ details: { before, after } });

  await updateRiskSettings(endpoint, edits).catch((error: unknown) => {
    throw isUpstreamProblem(error) ? explainedWrite(error) : error;
  });
  await scheduleSync(db, [account], now(), riskResources);
  const settings = items.map(({ setting }) =>
    changed(
      setting,
      changes.find(({ factor }) => factor === setting.factor),
    ),
  );
  return settingsOf(account, settings, unreadable);
}
