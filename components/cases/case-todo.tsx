import { clsx } from "clsx";
import { Circle, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { CheckMark } from "@/components/ui/checkbox";
import { CardNote, DashboardCard } from "@/components/ui/dashboard-card";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { ServerMessage } from "@/components/ui/vendor-text";
import { getCaseSteps, tickCaseStep } from "@/lib/api/cases/response";
import { useCan } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { CaseDetail } from "@/lib/model/cases/case";
import type { CaseStep } from "@/lib/model/cases/step";
import { MAX_IN_NOTE } from "@/lib/model/cases/to-do";
import { messageOf } from "@/lib/model/problem";
import { operationList } from "@/lib/model/operations/operation-list";
import { MINUTE, SECOND } from "@/lib/model/time/time";
import { useCaseWrite } from "./use-case";

function Step({ detail, step }: { detail: CaseDetail; step: CaseStep }): ReactNode {
  const { id, title, note, subjects, done, manual, doneAt, doneBy } = step;
  const { send } = useCaseWrite(tickCaseStep, detail, `step ${id}`);
  const canTick = useCan("incidents:triage") && manual;

  function toggle(): void {
    const params = { account: detail.account, id: detail.id, step: id };
    send({ params, body: { done: !done, subjects } }).catch((error: unknown) =>
      toast.error("Could not change the step", { description: messageOf(error) }),
    );
  }

  const label = (
    <span className={clsx("min-w-0 wrap-anywhere", done && "text-muted")}>
      <Untrusted>{title}</Untrusted>
    </span>
  );
  const Mark = done ? CircleCheck : Circle;
  return (
    <li>
      {canTick ? (
        <button
          type="button"
          role="checkbox"
          aria-checked={done}
          className="flex min-h-6 gap-2 rounded py-0.5 text-left"
          onClick={toggle}
        >
          <span className="mt-0.75 grid w-4 shrink-0 justify-center">
            <CheckMark checked={done} />
          </span>
          {label}
        </button>
      ) : (
        <p className="flex gap-2 py-0.5" title={manual ? undefined : "Parapet ticks this itself"}>
          <Mark className="mt-0.5 size-4 shrink-0 text-muted" />
          <span className="sr-only">{done ? "Done: " : "To do: "}</span>
          {label}
        </p>
      )}
      <div className="pl-6 text-small wrap-anywhere text-muted">
        {note && <Untrusted>{note}</Untrusted>}
        {manual && subjects.length > MAX_IN_NOTE && (
          <details>
            <summary className="cursor-pointer py-1">All {subjects.length}</summary>
            <Untrusted>{subjects.join(", ")}</Untrusted>
          </details>
        )}
        {doneBy !== null && (
          <p>
            <Untrusted>{doneBy}</Untrusted>, <Time value={doneAt} as="brief" />
          </p>
        )}
      </div>
    </li>
  );
}

/** A scan may wait days for a device that is offline, and each read costs calls to the vendor. */
function scanInterval(reads: number): number {
  return reads < 30 ? 10 * SECOND : 2 * MINUTE;
}

export function CaseTodo({ detail }: { detail: CaseDetail }): ReactNode {
  const { account, id, steps, response } = detail;
  const awaitsScans = steps.some((step) => step.id === "scan" && !step.done);
  // No sync reads a scan's result. One that this finds changes the case, which is then read again.
  const scans = useApiQuery(
    getCaseSteps,
    { params: { account, id } },
    {
      enabled: awaitsScans,
      refetchInterval: ({ state }) => scanInterval(state.dataUpdateCount),
      follows: operationList.name,
    },
  );
  const unreadScans = (awaitsScans && scans.data?.incomplete) || [];
  return (
    <DashboardCard
      title="To do"
      aside={`${steps.filter(({ done }) => done).length} of ${steps.length}`}
      missing={[...response.incomplete, ...unreadScans]}
    >
      <ul aria-label="To do" className="space-y-1.5">
        {steps.map((step) => (
          <Step key={step.id} detail={detail} step={step} />
        ))}
      </ul>
      {awaitsScans && scans.error && (
        <CardNote>
          The scans could not be read. <ServerMessage>{scans.error.message}</ServerMessage>
        </CardNote>
      )}
    </DashboardCard>
  );
}
