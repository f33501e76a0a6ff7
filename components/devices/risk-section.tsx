import type { ReactNode } from "react";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { FactorBadge, RiskBadge } from "@/components/ui/risk-badge";
import { Untrusted } from "@/components/ui/untrusted";
import type { DeviceDetail } from "@/lib/model/devices/device";
import { wordsFor } from "@/lib/model/risk/risk-factors";

function whyNoFactors({ risk, riskError }: DeviceDetail): string | null {
  if (risk.startsWith("unknown"))
    return "Its risk is not known, which does not mean that it has none.";
  return risk === "none" || riskError !== null ? null : "Its factors have not been read yet.";
}

export function RiskSection({ device }: { device: DeviceDetail }): ReactNode {
  const { risk, riskFactors, riskError } = device;
  const absence = riskFactors.length === 0 && whyNoFactors(device);
  return (
    <Section title="Risk">
      {riskError !== null && (
        <Notice tone="warning">
          Its risk factors may be old or missing. <Untrusted>{riskError}</Untrusted>
        </Notice>
      )}
      <Facts>
        <Fact label="Level">
          <RiskBadge level={risk} />
        </Fact>
      </Facts>
      {absence && <p className="text-muted">{absence}</p>}
      {riskFactors.length > 0 && (
        <ul aria-label="Risk factors" className="divide-y rounded-lg border">
          {riskFactors.map(({ factor, severity }) => {
            const { label, meaning, fix } = wordsFor(factor);
            return (
              <li key={factor} className="px-3.5 py-2">
                <p className="flex items-start justify-between gap-2 font-medium">
                  {label} <FactorBadge severity={severity} />
                </p>
                <p>
                  <span className="text-muted">{meaning}</span> {fix}
                </p>
              </li>
            );
          })}
        </ul>
      )}
    </Section>
  );
}
