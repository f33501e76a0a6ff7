import { X } from "lucide-react";
import Link from "next/link";
import { useMemo, useState, type ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { CellText } from "@/components/ui/cell-text";
import { CardNote, DashboardCard } from "@/components/ui/dashboard-card";
import { FormDialog } from "@/components/ui/form-dialog";
import { ReadFailure } from "@/components/ui/read-failure";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { TickField } from "@/components/ui/tick-field";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useSubmit } from "@/components/ui/use-submit";
import { getCaseTimeline } from "@/lib/api/cases/response";
import { removeCaseIncident } from "@/lib/api/cases/cases";
import { useCan } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useRefetchOnRevision } from "@/lib/client/use-refetch-on-revision";
import type { CaseDetail, CaseIncident } from "@/lib/model/cases/case";
import { reasonText } from "@/lib/model/cases/reason-text";
import { incidentNumbers, oldestFirst, whyHere } from "@/lib/model/cases/timeline";
import { operationList } from "@/lib/model/operations/operation-list";
import { incidentPath } from "@/lib/model/record-paths";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted, formatCount } from "@/lib/model/text/words";
import { MINUTE } from "@/lib/model/time/time";
import { EntryText, iconOf, type Entry } from "./timeline-entry";
import { useCaseWrite } from "./use-case";

/** A long timeline shows this many rows at each end, and twice as many more at each press. */
const ROWS_AT_EACH_END = 50;

type Row = Entry | (CaseIncident & { type: "incident" });

const cell = "px-1.5 py-2 align-baseline first:pl-0";
/** Where there is no room for these columns, their text goes under the summary. */
const wide = `${cell} @max-2xl:hidden`;
const narrowRow = "@max-2xl:grid @max-2xl:grid-cols-[1.75rem_3.25rem_minmax(0,1fr)_auto]";

interface TakeOutProps {
  detail: CaseDetail;
  incident: CaseIncident;
  onClose: () => void;
}

function TakeOutDialog({ detail, incident, onClose }: TakeOutProps): ReactNode {
  const { send } = useCaseWrite(removeCaseIncident, detail, "take out");
  const form = useSubmit(async () => {
    await send({ params: { account: detail.account, id: detail.id, incidentId: incident.id } });
    onClose();
  });
  return (
    <FormDialog
      title={`Take this incident out of case ${detail.number}?`}
      size="medium"
      form={form}
      submitLabel="Take out"
      onClose={onClose}
    >
      <p className="font-medium wrap-anywhere">
        <Untrusted>{incident.summary}</Untrusted>
      </p>
      <p>It stays in the queue. Parapet never links it to this case again, but you can add it.</p>
    </FormDialog>
  );
}

interface IncidentCellsProps {
  account: string;
  incident: CaseIncident;
  numbers: ReadonlyMap<string, number>;
  onTakeOut: (() => void) | undefined;
}

function IncidentCells({ account, incident, numbers, onTakeOut }: IncidentCellsProps): ReactNode {
  const { id, summary, status, because } = incident;
  const hosts = incident.hosts.join(", ");
  const why = whyHere(because, numbers);
  const values = because.map(reasonText).join("\n");
  return (
    <>
      <td className={wide}>
        <SeverityBadge incident={incident} />
      </td>
      <td className={cell}>
        <Link
          href={incidentPath({ account, id })}
          prefetch={false}
          className="line-clamp-2 wrap-anywhere hover:underline"
        >
          <CellText strong quiet={status === "closed"}>
            {summary}
          </CellText>
          {status === "closed" && <span className="text-small text-muted"> · Closed</span>}
        </Link>
        <p className="text-small wrap-anywhere text-muted @2xl:hidden">
          <SeverityBadge incident={incident} />{" "}
          <Untrusted>{[hosts, why].filter(Boolean).join(" · ")}</Untrusted>
        </p>
      </td>
      <td className={`${wide} truncate`}>
        <CellText>{hosts}</CellText>
      </td>
      <td className={`${wide} wrap-anywhere text-muted`} title={reveal(values)}>
        <Untrusted>{why}</Untrusted>
      </td>
      <td className="pt-0.5 text-right align-top">
        {onTakeOut && (
          <IconButton
            label={`Take incident ${String(numbers.get(id))} out of the case`}
            onClick={onTakeOut}
          >
            <X />
          </IconButton>
        )}
      </td>
    </>
  );
}

export function CaseTimeline({ detail }: { detail: CaseDetail }): ReactNode {
  const { account, id, incidents, history } = detail;
  const [isFiltered, setFiltered] = useState(false);
  const [shownAtEnds, setShownAtEnds] = useState(ROWS_AT_EACH_END);
  const [leaving, setLeaving] = useState<CaseIncident>();
  const canTakeOut = useCan("incidents:triage") && detail.status === "open" && incidents.length > 1;
  const around = useApiQuery(
    getCaseTimeline,
    { params: { account, id } },
    { enabled: !isFiltered, follows: operationList.name, refetchInterval: MINUTE },
  );
  useRefetchOnRevision(detail.revision, around, !isFiltered);
  const data = isFiltered ? undefined : around.data;

  const numbers = useMemo(() => incidentNumbers(incidents), [incidents]);
  const rows = useMemo((): Row[] => {
    const own = incidents.map((incident): Row => ({ ...incident, type: "incident" }));
    return isFiltered ? own : oldestFirst([...own, ...history, ...(data?.items ?? [])]);
  }, [incidents, history, data, isFiltered]);
  const hidden = rows.length - 2 * shownAtEnds;

  function toRow(row: Row): ReactNode {
    const Icon = row.type === "incident" ? null : iconOf(row);
    return (
      <tr key={`${row.type} ${row.id}`} className={`border-t ${narrowRow}`}>
        <td className={`${cell} text-muted tabular-nums`}>
          {Icon ? <Icon className="inline size-3.5 align-[-2px]" /> : numbers.get(row.id)}
        </td>
        <td className={`${cell} tabular-nums`}>
          <Time value={row.timestamp} as="brief" quiet />
        </td>
        {row.type === "incident" ? (
          <IncidentCells
            account={account}
            incident={row}
            numbers={numbers}
            onTakeOut={canTakeOut ? () => setLeaving(row) : undefined}
          />
        ) : (
          <>
            <td className={wide} />
            <td colSpan={4} className={`${cell} col-span-2 wrap-anywhere`}>
              <EntryText entry={row} numbers={numbers} />
            </td>
          </>
        )}
      </tr>
    );
  }

  return (
    <DashboardCard
      title="Timeline"
      aside={
        <TickField checked={isFiltered} onChange={setFiltered}>
          Incidents only
        </TickField>
      }
      missing={data?.incomplete}
    >
      {!isFiltered && around.error && (
        <ReadFailure
          what="the events, operations and comments on incidents"
          reason={around.error.message}
          onRetry={around.refetch}
        />
      )}
      <div className="@container">
        <table
          aria-label="Timeline"
          aria-busy={around.isLoading}
          className="w-full table-fixed text-left"
        >
          <thead className="text-small text-muted **:font-medium @max-2xl:hidden">
            <tr>
              <th className={`${cell} w-9`}>
                <span className="sr-only">Number</span>
              </th>
              <th className={`${cell} w-25`}>Time</th>
              <th className={`${cell} w-22`}>Severity</th>
              <th className={cell}>Incident</th>
              <th className={`${cell} w-28`}>Device</th>
              <th className={`${cell} w-[27%]`}>Why it is here</th>
              <th className="w-8">
                <span className="sr-only">Take out</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {(hidden > 0 ? rows.slice(0, shownAtEnds) : rows).map(toRow)}
            {hidden > 0 && (
              <tr className="border-t">
                <td colSpan={7} className="py-2 text-center">
                  <Button onClick={() => setShownAtEnds(shownAtEnds * 3)}>
                    Show more of the {formatCount(hidden)} in between
                  </Button>
                </td>
              </tr>
            )}
            {hidden > 0 && rows.slice(-shownAtEnds).map(toRow)}
          </tbody>
        </table>
      </div>
      {data && data.unreadComments > 0 && (
        <CardNote>
          The comments on {counted(data.unreadComments, "incident")} may be missing. Opening an
          incident reads them from the vendor.
        </CardNote>
      )}
      {leaving && (
        <TakeOutDialog detail={detail} incident={leaving} onClose={() => setLeaving(undefined)} />
      )}
    </DashboardCard>
  );
}
