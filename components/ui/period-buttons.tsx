import type { ReactNode } from "react";
import { Button } from "./button";

/** "24 hours", "7 days" */
export function periodLabel(days: number): string {
  return days === 1 ? "24 hours" : `${days} days`;
}

interface Props<Days> {
  periods: readonly Days[];
  chosen: Days;
  onChoose: (days: Days) => void;
}

export function PeriodButtons<Days extends number>({
  periods,
  chosen,
  onChoose,
}: Props<Days>): ReactNode {
  return (
    <div role="group" aria-label="Period" className="flex -space-x-px">
      {periods.map((days) => (
        <Button
          key={days}
          variant={days === chosen ? "active" : "plain"}
          aria-pressed={days === chosen}
          className="not-first:rounded-l-none not-last:rounded-r-none focus-visible:z-10 aria-pressed:z-10"
          onClick={() => onChoose(days)}
        >
          {periodLabel(days)}
        </Button>
      ))}
    </div>
  );
}
