import type { ReactNode } from "react";
import { useActionOperations } from "@/components/operations/use-action-operations";
import { Loading } from "@/components/ui/empty-state";
import { Time } from "@/components/ui/time";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { describeEntry } from "./timeline-entries";
import { timelineOf } from "./timeline-items";

interface Props {
  incident: IncidentDetail;
  isReading: boolean;
}

export function Timeline({ incident, isReading }: Props): ReactNode {
  const { operations, error } = useActionOperations(incident.account, incident.id);
  return (
    <>
      <ol aria-label="Timeline">
        {timelineOf(incident, operations).map((entry) => {
          const { icon: Icon, content } = describeEntry(entry);
          return (
            <li key={entry.key} className="flex gap-2 py-1.5">
              <Icon className="mt-0.75 text-muted" />
              <div className="min-w-0 flex-1 overflow-y-clip wrap-anywhere">{content}</div>
              <span className="shrink-0 text-small/5 text-muted">
                <Time value={entry.timestamp} as="brief" />
              </span>
            </li>
          );
        })}
      </ol>
      {error && (
        <p className="text-warning">
          There may be requests that could not be read. {error.message}
        </p>
      )}
      {incident.stale &&
        (isReading ? (
          <Loading>Reading comments and actions…</Loading>
        ) : (
          <p className="text-warning">There may be comments and actions that could not be read.</p>
        ))}
    </>
  );
}
