import { useState, type ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Badge, type Tone } from "@/components/ui/badge";
import { LongText } from "@/components/ui/long-text";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { taskPath } from "@/lib/client/paths";
import { keyOf } from "@/lib/client/stable-list";
import { operationPath } from "@/lib/model/record-paths";
import { runOutcomeLabels, type ScheduleRun } from "@/lib/model/schedules/schedule";

const shownAtFirst = 3;

const tones: Record<ScheduleRun["outcome"], Tone> = {
  started: "neutral",
  missed: "warning",
  matchedNothing: "warning",
  failed: "danger",
};

function Run({
  run: { dueAt, by, outcome, detail, operationId, tasks },
}: {
  run: ScheduleRun;
}): ReactNode {
  return (
    <li className="py-1.5 first:pt-0">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Time value={dueAt} as="brief" />
        <Badge tone={tones[outcome]}>{runOutcomeLabels[outcome]}</Badge>
        {by && (
          <span className="truncate text-muted">
            by <Untrusted>{by}</Untrusted>
          </span>
        )}
        {operationId && <TextLink href={operationPath(operationId)}>Receipt</TextLink>}
        {tasks.map((task) => (
          <TextLink key={keyOf(task)} href={taskPath({ ...task, type: "scan" })}>
            Task
            {tasks.length > 1 && (
              <>
                {" "}
                in <AccountName id={task.account} />
              </>
            )}
          </TextLink>
        ))}
      </div>
      {detail && (
        <p className="text-muted">
          <LongText>{detail}</LongText>
        </p>
      )}
    </li>
  );
}

export function ScheduleRuns({ runs }: { runs: ScheduleRun[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (runs.length === 0) return <p className="text-muted">It has not run yet.</p>;
  return (
    <div className="min-w-0">
      <h3 className="mb-1 text-muted">Last runs</h3>
      <ul aria-label="Runs" className="divide-y">
        {(showsAll ? runs : runs.slice(0, shownAtFirst)).map((run) => (
          <Run key={run.id} run={run} />
        ))}
      </ul>
      {runs.length > shownAtFirst && (
        <button
          type="button"
          className="py-0.5 text-accent hover:underline"
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? "Show fewer" : `Show the last ${runs.length} runs`}
        </button>
      )}
    </div>
  );
}
