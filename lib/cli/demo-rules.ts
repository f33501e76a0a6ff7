import type { RuleSettings } from "@/lib/model/rules/rule";
import { containStarter } from "@/lib/model/rules/starters";
import { falsePositive } from "@/simulator/incidents/seed/endpoint-threats";
import { northmill } from "@/simulator/world/accounts";

export type DemoRule = Omit<RuleSettings, "expiresAt">;

export const observingRule: DemoRule = {
  name: "Close the print agent's updater",
  q: `rule:"${falsePositive.rule}" pa-update.exe`,
  accounts: [northmill.accountId],
  action: { kind: "close", disposition: "falsePositive" },
  mode: "observe",
  reason: "This release of the print agent is not signed. Its maker has promised a fix.",
};

export const containRule: DemoRule = {
  ...containStarter,
  accounts: [northmill.accountId],
  mode: "on",
};
