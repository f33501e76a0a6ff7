import type { ReactNode } from "react";
import { CellText } from "@/components/ui/cell-text";
import { RiskBadge } from "@/components/ui/risk-badge";
import { factorsInWords, type DeviceContext } from "@/lib/model/investigation/incident-context";

export function RiskInBrief({ of }: { of: DeviceContext }): ReactNode {
  const factors = factorsInWords(of);
  return (
    <>
      <RiskBadge level={of.device.risk} /> {factors && <CellText>{factors}</CellText>}
    </>
  );
}
