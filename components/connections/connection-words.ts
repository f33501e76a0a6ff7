import type { EndpointPath, CheckResult } from "@/lib/model/connections/connection";
import type { Dialect } from "@/lib/model/connections/dialect";

export const serviceLabels: Record<CheckResult["check"], string> = {
  token: "Token",
  incidents: "Incidents",
  endpoint: "Endpoint security",
  mfa: "MFA",
};

export const dialectLabels: Record<Dialect, string> = {
  generic: "Generic",
  watchguard: "WatchGuard",
};

export const pathLabels: Record<EndpointPath, string> = {
  standard: "Standard",
  panda: "Panda-branded",
};
