import { clsx } from "clsx";
import { useId, type ReactNode } from "react";
import { DailyChart } from "@/components/rules/daily-chart";
import { DashboardCard, EmptyCard } from "@/components/ui/dashboard-card";
import { Loading } from "@/components/ui/empty-state";
import { Figure } from "@/components/ui/figure";
import { MissingDataNote, useMissingDataReason } from "@/components/ui/missing-data-note";
import { ReadFailure } from "@/components/ui/read-failure";
import { searchErrorOf } from "@/lib/client/request";
import { isComplete } from "@/lib/model/lists/list";
import { RULE_HISTORY_DAYS } from "@/lib/model/rules/rule";
import { counted, formatCount } from "@/lib/model/text/words";
import { DevicesCard, HeldBackCard, SamplesCard } from "./preview-cards";
import type { LivePreview, Previewed } from "./use-rule-preview";

interface Total {
  label: string;
  value: number;
  note: string;
  isAlarming?: boolean;
}

const doneLabels = {
  close: "Closed",
  assign: "Assigned",
  notify: "Notified of",
  contain: "Contained",
};

function totalsOf({ effect: { action }, preview }: Previewed): Total[] {
  const { matched, wouldAct, wouldAsk, judged, truePositives, hosts, containment } = preview;
  const leftAlone = {
    label: "Left alone",
    value: matched - wouldAct - wouldAsk,
    note: "because of its guards",
  };
  const real = {
    label: action.kind === "close" ? "Hidden a real threat" : "Caught a real threat",
    value: truePositives,
    note:
      judged === 0 ? "people judged none of them" : `of ${formatCount(judged)} that people judged`,
    isAlarming: action.kind === "close" && truePositives > 0,
  };
  if (!containment) {
    const note = `of ${counted(matched, "match", "matches")} on ${counted(hosts, "device")}`;
    return [{ label: doneLabels[action.kind], value: wouldAct, note }, leftAlone, real];
  }
  const devicesFor = (devices: number, incidents: number): string =>
    `${devices === 1 ? "device" : "devices"}, for ${counted(incidents, "incident")}`;
  return [
    {
      label: "Isolated",
      value: containment.isolated,
      note: devicesFor(containment.isolated, wouldAct),
    },
    {
      label: "Asked to isolate",
      value: containment.requested,
      note: devicesFor(containment.requested, wouldAsk),
    },
    real,
  ];
}

function Totals(previewed: Previewed): ReactNode {
  const isKnown = isComplete(previewed.preview);
  const reason = useMissingDataReason(previewed.preview.incomplete);
  return (
    <div className="grid grid-cols-3 gap-3">
      {totalsOf(previewed).map(({ label, value, note, isAlarming }) => (
        <div
          key={label}
          role="group"
          aria-label={label}
          className="min-w-0 rounded-lg border bg-raised px-3.5 py-3 @max-md:px-2.5"
        >
          <p className="text-muted">{label}</p>
          <p
            className={clsx(
              "text-display font-semibold @max-md:text-title",
              isAlarming && "text-danger",
            )}
          >
            <Figure value={isKnown || value > 0 ? value : null} reason={reason} />
          </p>
          <p className="text-small text-muted">{isKnown || value > 0 ? note : "not known yet"}</p>
        </div>
      ))}
    </div>
  );
}

function PreviewResults({
  previewed,
  children,
}: {
  previewed: Previewed;
  children: ReactNode;
}): ReactNode {
  const { preview } = previewed;
  return (
    <>
      <MissingDataNote missing={preview.incomplete} />
      <Totals {...previewed} />
      {children}
      {preview.heldBack.length > 0 && <HeldBackCard heldBack={preview.heldBack} />}
      {preview.containment && preview.containment.devices.length > 0 && (
        <DevicesCard containment={preview.containment} />
      )}
      <DashboardCard title="Matches per day">
        {preview.matched > 0 ? (
          <DailyChart label="Matches" days={preview.byDay} />
        ) : (
          <EmptyCard isKnown={isComplete(preview)}>
            {`No incident of the last ${RULE_HISTORY_DAYS} days matches.`}
          </EmptyCard>
        )}
      </DashboardCard>
      {preview.samples.length > 0 && <SamplesCard {...previewed} />}
    </>
  );
}

function NoPreview({ live: { lack, error, refetch } }: { live: LivePreview }): ReactNode {
  const step = lack || (searchErrorOf(error) !== null && "Correct the search");
  if (step)
    return (
      <p className="rounded-lg border border-dashed px-6 py-16 text-center text-muted">
        {step} to see what the rule would have done.
      </p>
    );
  return error && <ReadFailure what="the preview" reason={error.message} onRetry={refetch} />;
}

interface Props {
  live: LivePreview;
  /** A warning, shown below the totals. */
  children: ReactNode;
}

export function PreviewPane({ live, children }: Props): ReactNode {
  const headingId = useId();
  const isReading = !live.current && !live.lack && !live.error;
  return (
    <section aria-labelledby={headingId} className="@container min-w-0 space-y-3 p-5">
      <div className="flex justify-between gap-3">
        <h2 id={headingId} className="font-semibold">
          In the last {RULE_HISTORY_DAYS} days, this rule would have
        </h2>
        {isReading && <Loading>Counting…</Loading>}
      </div>
      {live.shown ? (
        <div aria-busy={isReading} className={clsx("space-y-3", isReading && "opacity-50")}>
          <PreviewResults previewed={live.shown}>{children}</PreviewResults>
        </div>
      ) : (
        <NoPreview live={live} />
      )}
    </section>
  );
}
