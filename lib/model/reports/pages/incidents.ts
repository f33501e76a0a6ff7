import { severity, severityLabels, type Disposition } from "@/lib/model/incidents/incident";
import {
  axisUpTo,
  quoted,
  type Block,
  type Cell,
  type Entry,
  type Stage,
} from "@/lib/model/reports/document";
import { untimedIn, type ReportFigures } from "@/lib/model/reports/figures";
import { andMore, counted, formatCount, sentences } from "@/lib/model/text/words";
import { formatClock, formatDate, formatShortDay } from "@/lib/model/time/time-format";
import { caption, cutShort, formatDuration, heading, NOT_READ, paragraph } from "./wording";

const MAX_COLUMNS = 62;
const MAX_HOSTS = 8;

function byDay({ incidents }: ReportFigures): Block {
  const days = incidents.byDay;
  const shown = severity.options.filter((one) => incidents.bySeverity[one] > 0);
  const span = days.length <= MAX_COLUMNS ? 1 : 7 * Math.ceil(days.length / 7 / MAX_COLUMNS);
  const labelEvery = Math.ceil(days.length / span / 8);
  const columns = days.flatMap(({ day }, index) => {
    if (index % span !== 0) return [];
    const within = days.slice(index, index + span);
    return {
      label: (index / span) % labelEvery === 0 ? formatShortDay(day) : "",
      values: shown.map((one) => within.reduce((sum, { bySeverity }) => sum + bySeverity[one], 0)),
    };
  });
  const totals = columns.map(({ values }) => values.reduce((sum, value) => sum + value, 0));
  return {
    kind: "columns",
    title: span === 1 ? "Incidents by day" : `Incidents in each ${span} days`,
    legend: shown.map((one) => ({
      severity: one,
      label: `${severityLabels[one]} ${formatCount(incidents.bySeverity[one])}`,
    })),
    columns,
    axis: axisUpTo(Math.max(0, ...totals), formatCount),
  };
}

export function funnel(figures: ReportFigures): Block[] {
  const { detections, incidents, caseCount } = figures;
  const most = Math.max(detections ?? 0, incidents.total, caseCount);
  if (most === 0) return [];
  const stage = (label: string, detail: string, count: number | null): Stage => ({
    label,
    detail,
    text: count === null ? NOT_READ : formatCount(count),
    share: (count ?? 0) / most,
  });
  const stages = [
    stage("Detections", "Recorded on your devices", detections),
    stage("Incidents", "Raised for review", incidents.total),
    stage("Cases", "Related incidents, as one", caseCount),
  ];
  return [
    heading("From detections to cases"),
    { kind: "funnel", stages },
    ...(incidents.total > 0 ? [byDay(figures)] : []),
  ];
}

const outcomes: Record<Disposition, string> = {
  truePositive: "Closed: a real threat",
  falsePositive: "Closed: a false alarm",
  benign: "Closed: harmless",
  duplicate: "Closed: a duplicate",
};

type Handled = ReportFigures["cases" | "severe"][number];

function entryOf(one: Handled, timeZone: string, title: string, ...more: string[]): Entry {
  const when = (time: string): string =>
    `${formatDate(Date.parse(time), timeZone)}, ${formatClock(Date.parse(time), timeZone)}`;
  const closed = !one.isOpen && one.closedAt !== null ? [`Closed ${when(one.closedAt)}`] : [];
  return {
    severity: one.severity,
    severityLabel: severityLabels[one.severity],
    title: quoted(title, 600),
    facts: [`Detected ${when(one.detectedAt)}`, ...closed, ...more].join(" · "),
    status: one.isOpen
      ? { text: "Still open", tone: "bad" }
      : { text: one.disposition ? outcomes[one.disposition] : "Closed", tone: "muted" },
  };
}

export function caseEntries({ cases, caseCount, incidents, timeZone }: ReportFigures): Block[] {
  if (caseCount === 0)
    return incidents.total === 0 ? [] : [heading("Cases"), paragraph("No case is on record.")];
  const entries = cases.map((one) => ({
    ...entryOf(one, timeZone, `Case ${one.number}: ${one.title}`),
    paragraph: quoted(one.paragraph, 3_000),
  }));
  return [heading("Cases"), { kind: "entries", entries }, ...cutShort(cases.length, caseCount)];
}

function hostList(hosts: readonly string[]): string[] {
  if (hosts.length === 0) return [];
  const names = hosts.slice(0, MAX_HOSTS).map((host) => quoted(host, 255));
  return [names.join(", ") + andMore(hosts.length, MAX_HOSTS)];
}

export function severeEntries(figures: ReportFigures): Block[] {
  const { severe, severeCount, incidents, timeZone } = figures;
  if (incidents.total === 0) return [];
  const title = heading("High and critical incidents in no case");
  if (severeCount === 0) return [title, paragraph("None is on record.")];
  const entries = severe.map((one) => entryOf(one, timeZone, one.summary, ...hostList(one.hosts)));
  return [title, { kind: "entries", entries }, ...cutShort(severe.length, severeCount)];
}

export function responseTable(figures: ReportFigures): Block[] {
  const { responseTimes, hasBusinessHours } = figures;
  const timed = responseTimes
    .filter(({ count }) => count > 0)
    .toSorted((a, b) => severity.options.indexOf(a.key) - severity.options.indexOf(b.key));
  if (timed.length === 0) return [];
  const duration = (seconds: number): string => formatDuration(seconds, hasBusinessHours);
  const clock = (
    { median, p90 }: { median: number | null; p90: number | null },
    targetMinutes: number | null,
  ): Cell[] => [
    median === null || p90 === null
      ? { text: "–", tone: "muted" }
      : { text: duration(median), detail: `90% in ${duration(p90)}` },
    { text: targetMinutes === null ? "None" : duration(targetMinutes * 60), tone: "muted" },
  ];
  const rows = timed.map(({ key, count, acknowledge, close, target, missed }): Cell[] => [
    { text: severityLabels[key], severity: key },
    { text: formatCount(count) },
    ...clock(acknowledge, target.acknowledgeMinutes),
    ...clock(close, target.closeMinutes),
    missed === 0 && (target.acknowledgeMinutes ?? target.closeMinutes) === null
      ? { text: "–", tone: "muted" }
      : { text: formatCount(missed), tone: missed > 0 ? "bad" : "good" },
  ]);
  const byRules = timed.reduce((sum, row) => sum + row.closedByRules, 0);
  const untimed = untimedIn(figures);
  const head = [
    "Severity",
    "Incidents",
    "To acknowledge",
    "Target",
    "To close",
    "Target",
    "Missed",
  ];
  return [
    heading("Response times"),
    { kind: "table", head, rows },
    caption(
      sentences(
        `Times are medians, and run from detection, ${hasBusinessHours ? "in your business hours" : "around the clock"}.`,
        "An incident is acknowledged when a person first works on it.",
        "One that is still open past its target counts as missed.",
        "Incidents that were closed in one step count once in the time to close.",
        byRules > 0 && `That time leaves out ${counted(byRules, "incident")} that rules closed.`,
        untimed > 0 &&
          `The table leaves out ${counted(untimed, "incident")} for which no time was kept.`,
      ),
    ),
  ];
}
