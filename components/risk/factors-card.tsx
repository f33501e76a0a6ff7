import type { ReactNode } from "react";
import { partOf } from "@/components/table/breakdown";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { CardNote, DashboardCard, EmptyCard } from "@/components/ui/dashboard-card";
import { FigureLink } from "@/components/ui/figure";
import { useMissingDataReason } from "@/components/ui/missing-data-note";
import { FactorBadge, riskTone } from "@/components/ui/risk-badge";
import { Time } from "@/components/ui/time";
import { VendorText } from "@/components/ui/vendor-text";
import { isComplete } from "@/lib/model/lists/list";
import type { RiskDashboard } from "@/lib/model/risk/risk";
import { riskFactor, wordsFor } from "@/lib/model/risk/risk-factors";
import { formatCount } from "@/lib/model/text/words";
import { useRiskView } from "./use-risk-view";

type Row = RiskDashboard["factors"][number];

function differs(row: Row): row is Row & { reported: number } {
  return row.reported !== null && row.reported !== row.devices;
}

/** On a narrow page it also holds the columns that have no room. */
function FactorCell({ factor, severity }: Row): ReactNode {
  const { label, meaning, fix } = wordsFor(factor);
  return (
    <div className="py-0.5">
      <p>
        <span className="mr-2 font-medium">{label}</span>
        <span className="@3xl:hidden">
          <FactorBadge severity={severity} />
        </span>
      </p>
      <p className="text-small text-muted">
        <VendorText>{meaning}</VendorText>{" "}
        <span className="text-ink @3xl:hidden">
          <VendorText>{fix}</VendorText>
        </span>
      </p>
    </div>
  );
}

function DevicesCell({ row, most, reason }: { row: Row; most: number; reason: string }): ReactNode {
  const { factor, severity, devices } = row;
  const { label } = wordsFor(factor);
  return (
    <>
      {/* The link reaches over the bar. */}
      <div className="relative flex items-center gap-2 [&_a]:after:absolute [&_a]:after:inset-0">
        <span className="w-11 shrink-0 text-right">
          <FigureLink
            value={devices}
            reason={reason}
            href={useRiskView().devicesPath(
              `factor:${riskFactor.safeParse(factor).data ?? "unknown"}`,
            )}
            meaning={label}
          />
        </span>
        <div className="flex-1 @max-3xl:hidden">
          {Boolean(devices) && (
            <div
              className={`h-2 min-w-0.75 rounded-xs ${partOf(factor, label, riskTone(severity)).fill}`}
              style={{ width: `${(100 * (devices ?? 0)) / most}%` }}
            />
          )}
        </div>
      </div>
      {differs(row) && (
        <p className="text-small text-muted @3xl:pl-13">{formatCount(row.reported)} reported</p>
      )}
    </>
  );
}

export function FactorsCard({ risk }: { risk: RiskDashboard }): ReactNode {
  const { factors, factorsRead, cards } = risk;
  const reason = useMissingDataReason(cards.factors.incomplete);
  const most = Math.max(...factors.map(({ devices }) => devices ?? 0));
  const columns: CardColumn<Row>[] = [
    { label: "Factor", cell: (row) => <FactorCell {...row} /> },
    {
      label: "Severity",
      className: "w-32 @max-3xl:hidden",
      cell: ({ severity }) => <FactorBadge severity={severity} />,
    },
    {
      label: "How to fix",
      className: "w-[30%] @max-3xl:hidden",
      cell: ({ factor }) => <VendorText>{wordsFor(factor).fix}</VendorText>,
    },
    {
      label: "Devices",
      className: "w-15 @3xl:w-[20%]",
      cell: (row) => <DevicesCell row={row} most={most} reason={reason} />,
    },
  ];
  const age = factorsRead !== null && (
    <span>
      devices read <Time value={factorsRead} as="ago" />
    </span>
  );
  return (
    <DashboardCard title="Risk factors" aside={age} missing={cards.factors.incomplete}>
      {factors.length === 0 ? (
        <EmptyCard isKnown={isComplete(cards.factors)}>No device has a risk factor</EmptyCard>
      ) : (
        <CardTable
          label="Risk factors"
          columns={columns}
          rows={factors}
          keyOf={({ factor, severity }) => `${factor} ${severity}`}
        />
      )}
      {factors.some(differs) && (
        <CardNote>
          “Reported” is the vendor’s own count. Which devices have each factor is read hourly, so
          the list may lag behind it.
        </CardNote>
      )}
    </DashboardCard>
  );
}
