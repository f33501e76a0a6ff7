import { axisUpTo, quoted, type Block, type Cell, type Trend } from "@/lib/model/reports/document";
import type { ReportFigures, Snapshot } from "@/lib/model/reports/figures";
import { counted, formatCount } from "@/lib/model/text/words";
import { formatDate, formatDay, formatShortDay } from "@/lib/model/time/time-format";
import { caption, cutShort, heading, NOT_READ, paragraph, percentOf } from "./wording";

interface Measure {
  label: string;
  unit: "percent" | "days" | "count";
  better: "up" | "down" | null;
  /** Null if it was not read. `none` if it was, and there is nothing to measure. */
  of: (day: Snapshot) => number | "none" | null;
  hasChart?: true;
}

function share(part: number | null, whole: number | null): number | "none" | null {
  return whole === 0 ? "none" : percentOf(part, whole);
}

const measures: Measure[] = [
  { label: "Devices", unit: "count", better: null, of: ({ devices }) => devices },
  {
    label: "Devices protected",
    unit: "percent",
    better: "up",
    of: (day) => share(day.protected, day.devices),
    hasChart: true,
  },
  {
    label: "Devices encrypted, of those that report it",
    unit: "percent",
    better: "up",
    of: (day) => share(day.encrypted, day.encryptable),
    hasChart: true,
  },
  {
    label: "Devices at critical or high risk",
    unit: "count",
    better: "down",
    of: ({ risk }) => risk && risk.critical + risk.high,
    hasChart: true,
  },
  {
    label: "Devices that lack a patch",
    unit: "count",
    better: "down",
    of: ({ patches }) => patches && patches.devices,
  },
  {
    label: "Critical patches missing",
    unit: "count",
    better: "down",
    of: ({ patches }) => patches && patches.critical,
  },
  {
    label: "Missing patches older than 30 days",
    unit: "count",
    better: "down",
    of: ({ patches }) => patches && patches.olderThan30Days,
  },
  {
    label: "Median age of missing patches",
    unit: "days",
    better: "down",
    of: ({ patches }) =>
      patches && (patches.medianAgeDays === null ? "none" : Math.round(patches.medianAgeDays)),
    hasChart: true,
  },
];

function amount(unit: Measure["unit"], value: number): string {
  if (unit === "percent") return `${value}%`;
  return unit === "days" ? counted(value, "day") : formatCount(value);
}

function comparison(measure: Measure, { before, end }: ReportFigures["posture"]): Cell[] {
  const { label, unit, better } = measure;
  const [then, now] = [before && measure.of(before), end && measure.of(end)];
  const cells = [then, now].map((value): Cell => {
    if (typeof value === "number") return { text: amount(unit, value) };
    return { text: value === null ? NOT_READ : "None", tone: "muted" };
  });
  const change = (): Cell => {
    if (typeof then !== "number" || typeof now !== "number") return { text: "–", tone: "muted" };
    if (now === then) return { text: "No change", tone: "muted" };
    const by = Math.abs(now - then);
    const text = `${now > then ? "+" : "−"}${unit === "percent" ? counted(by, "point") : amount(unit, by)}`;
    if (better === null) return { text };
    return better === (now > then ? "up" : "down")
      ? { text: `${text}, better`, tone: "good" }
      : { text: `${text}, worse`, tone: "bad" };
  };
  return [{ text: label }, ...cells, change()];
}

function trends({ posture, incidents }: ReportFigures): Block[] {
  const days = incidents.byDay.map(({ day }) => day);
  const read = new Map(posture.days.map((snapshot) => [snapshot.day, snapshot]));
  const charts = measures.flatMap(({ label, unit, of, hasChart }): Trend[] => {
    const values = days.map((day) => {
      const snapshot = read.get(day);
      const value = snapshot && of(snapshot);
      return typeof value === "number" ? value : null;
    });
    const known = values.filter((value) => value !== null);
    if (!hasChart || known.length < 2) return [];
    const highest = unit === "percent" ? 100 : Math.max(...known);
    return [{ title: label, values, axis: axisUpTo(highest, (value) => amount(unit, value)) }];
  });
  if (charts.length === 0) return [];
  const [first = "", last = ""] = [days[0], days.at(-1)].map((day) => day && formatShortDay(day));
  const hasHoles = charts.some(({ values }) => values.includes(null));
  return [
    { kind: "trends", first, last, trends: charts },
    ...(hasHoles ? [caption("A shaded day has no reading, and nothing is assumed for it.")] : []),
  ];
}

export function deviceState(figures: ReportFigures): Block[] {
  const { before, end } = figures.posture;
  const title = heading("The state of your devices");
  if (!before && !end) return [];
  const earlier = figures.month === null ? "Period before" : "Month before";
  const head = [
    "Measure",
    before ? formatDay(before.day) : earlier,
    end ? formatDay(end.day) : "This period",
    "Change",
  ];
  const rows = measures.map((measure) => comparison(measure, figures.posture));
  return [title, { kind: "table", head, rows }, ...trends(figures)];
}

export function exploitedFlaws({ exploited, madeAt, timeZone }: ReportFigures): Block[] {
  const title = heading("Flaws that attackers are known to exploit");
  if (!exploited) return [];
  const date = (time: string): string => formatDate(Date.parse(time), timeZone);
  const { total, items, listDate } = exploited;
  const found = total === 0 ? "No flaw" : counted(total, "flaw");
  const text = `The US cybersecurity agency, CISA, lists the flaws that are used in real attacks. ${found} on its list of ${date(listDate)} ${total > 1 ? "were" : "was"} found unpatched on your devices on ${date(madeAt)}.`;
  if (items.length === 0) return [title, paragraph(text)];
  const rows = items.map(({ cve, product, devices, ransomware, accepted }): Cell[] => [
    { text: quoted(cve, 40), detail: quoted(product ?? "", 200) },
    ransomware ? { text: "Yes", tone: "bad" } : { text: "Not known", tone: "muted" },
    accepted ? { text: "Risk accepted", tone: "muted" } : { text: "To fix" },
    { text: formatCount(devices) },
  ]);
  const head = ["Flaw", "Used by ransomware", "Status", "Devices"];
  const table: Block = { kind: "table", head, rows };
  return [title, { kind: "intro", text }, table, ...cutShort(items.length, total)];
}

export function risksAccepted({ acceptedRisks, madeAt, timeZone }: ReportFigures): Block[] {
  if (acceptedRisks.length === 0) return [];
  const date = (time: string): string => formatDate(Date.parse(time), timeZone);
  const rows = acceptedRisks.map(({ title, reason, since, until }): Cell[] => [
    { text: quoted(title, 300), detail: quoted(reason, 2_000) },
    { text: date(since) },
    until <= madeAt ? { text: `Ended ${date(until)}`, tone: "muted" } : { text: date(until) },
  ]);
  const head = ["Risk, and why it was accepted", "From", "Until"];
  return [heading("Accepted risks"), { kind: "table", head, rows }];
}

export function licenceTable({ licences, madeAt, timeZone }: ReportFigures): Block[] {
  const title = heading("Licences");
  if (!licences) return [];
  if (licences.length === 0) return [title, paragraph("None is on record.")];
  const notGiven: Cell = { text: "Not given", tone: "muted" };
  const ending = (time: number): Cell =>
    time < Date.parse(madeAt)
      ? { text: `Ended ${formatDate(time, timeZone)}`, tone: "bad" }
      : { text: formatDate(time, timeZone) };
  const rows = licences.map(({ product, used, total, expires }): Cell[] => [
    { text: quoted(product, 200) },
    used === null
      ? notGiven
      : { text: formatCount(used), tone: total !== null && used > total ? "bad" : "plain" },
    total === null ? notGiven : { text: formatCount(total) },
    expires === null ? notGiven : ending(Date.parse(expires)),
  ]);
  const head = ["Product", "In use", "Licensed", "Ends"];
  return [title, { kind: "table", head, rows }];
}
