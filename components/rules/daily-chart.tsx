import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { CardTable } from "@/components/ui/card-table";
import { ChartArea } from "@/components/ui/chart-parts";
import { formatDay } from "@/lib/model/time/time-format";
import type { DailyCounts } from "./daily-bars";

const DailyBars = dynamic(async () => (await import("./daily-bars")).DailyBars, { ssr: false });

/** A bar for each day, and for a screen reader a table of the days that are not empty. */
export function DailyChart({ label, days }: DailyCounts): ReactNode {
  return (
    <div className="relative flex flex-1 flex-col">
      <ChartArea>
        <DailyBars label={label} days={days} />
      </ChartArea>
      <div className="sr-only">
        <CardTable
          label={`${label} per day`}
          rows={days.filter(({ count }) => count > 0)}
          keyOf={({ day }) => day}
          columns={[
            { label: "Day", cell: ({ day }) => formatDay(day) },
            { label, cell: ({ count }) => count },
          ]}
        />
      </div>
    </div>
  );
}
