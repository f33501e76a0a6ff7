import type { ReactNode } from "react";
import { fieldErrorsOf } from "@/components/ui/field-errors";
import { Untrusted } from "@/components/ui/untrusted";
import type { NextRuns } from "./use-next-runs";

function Absence({ error, isIncomplete }: NextRuns): ReactNode {
  const { at, timeZone } = fieldErrorsOf(error);
  if (isIncomplete || at || timeZone) return "None, until the calendar is complete and valid.";
  if (!error) return "Calculating…";
  return (
    <>
      The next runs could not be calculated. <Untrusted>{error.message}</Untrusted>
    </>
  );
}

export function NextRunsPreview({ next }: { next: NextRuns }): ReactNode {
  return (
    // As high as five runs, so that the fields below it stay where they are.
    <div className="flex gap-x-3 rounded-lg border bg-sunken px-3.5 py-2.5 sm:col-span-2">
      <p className="w-16 shrink-0 text-muted">Next runs</p>
      <div className="min-h-[5lh]">
        {next.runs ? (
          <ol aria-label="Next runs">
            {next.runs.map((run) => (
              <li key={run}>{run}</li>
            ))}
          </ol>
        ) : (
          <p className="text-muted">
            <Absence {...next} />
          </p>
        )}
      </div>
    </div>
  );
}
