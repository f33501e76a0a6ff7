import type { ReactNode } from "react";
import { FigureCard } from "@/components/ui/figure-card";
import { MissingDataNote } from "@/components/ui/missing-data-note";
import { useAccount } from "@/lib/client/use-account";
import { concern, concerns, type Concern, type Overview } from "@/lib/model/overview/overview";
import { searchPath } from "@/lib/model/record-paths";

const colours: Record<Concern, string> = {
  criticalIncidents: "text-danger",
  approvals: "text-accent",
  overdueIsolations: "text-warning",
  unprotectedDevices: "text-warning",
  unmanagedDevices: "text-caution",
};

export function AttentionCards({ overview }: { overview: Overview }): ReactNode {
  const account = useAccount();
  return (
    <section
      aria-label="Needs attention now"
      className="grid grid-cols-2 gap-3 @max-4xl:*:first:col-span-2 @4xl:grid-cols-5"
    >
      {concern.options.map((name) => {
        const { label, path, q } = concerns[name];
        const value = overview.attention[name];
        const missing = overview.cards[name].incomplete;
        return (
          <FigureCard
            key={name}
            label={label}
            value={value}
            colour={value ? colours[name] : undefined}
            href={searchPath(path, q, account)}
            missing={missing}
          >
            <MissingDataNote missing={missing} />
          </FigureCard>
        );
      })}
    </section>
  );
}
