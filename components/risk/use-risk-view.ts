import { parseAsNumberLiteral, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useAccount } from "@/lib/client/use-account";
import { deviceLabels } from "@/lib/model/devices/device";
import { searchPath } from "@/lib/model/record-paths";
import { riskQuery, type RiskNarrowing } from "@/lib/model/risk/risk";

export const riskPeriods = [7, 30, 90, 365] as const;

const parsers = {
  days: parseAsNumberLiteral(riskPeriods).withDefault(30),
  type: parseAsStringLiteral(Object.keys(deviceLabels.type)),
  platform: parseAsStringLiteral(Object.keys(deviceLabels.platform)),
};

export interface RiskView {
  account: string | undefined;
  days: (typeof riskPeriods)[number];
  narrowing: RiskNarrowing;
  isNarrowed: boolean;
  setDays: (days: RiskView["days"]) => void;
  narrow: (field: keyof RiskNarrowing, value: string | null) => void;
  /** The device list's URL for a search term, within the page's filters. */
  devicesPath: (term: string) => string;
}

/** What the URL asks of the risk page. */
export function useRiskView(): RiskView {
  const account = useAccount();
  const [{ days, type, platform }, set] = useQueryStates(parsers, { history: "push" });
  const narrowing = { type: type ?? undefined, platform: platform ?? undefined };
  return {
    account,
    days,
    narrowing,
    isNarrowed: type !== null || platform !== null,
    setDays: (days) => void set({ days }),
    narrow: (field, value) => void set({ [field]: value }),
    devicesPath: (term) => searchPath("/devices", riskQuery(term, narrowing), account),
  };
}
