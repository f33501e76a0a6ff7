import { expect, test } from "vitest";
import type { Block } from "@/lib/model/reports/document";
import type { ReportFigures } from "@/lib/model/reports/figures";
import { emptyFigures, fullFigures } from "@/testing/report-figures";
import { reportDocument } from "./report-document";
import { formatDuration, percentOf } from "./wording";

const blocksOf = <Kind extends Block["kind"]>(figures: ReportFigures, kind: Kind) =>
  reportDocument(figures).blocks.filter(
    (block): block is Block & { kind: Kind } => block.kind === kind,
  );
const texts = (figures: ReportFigures, kind: "lead" | "paragraph" | "caption") =>
  blocksOf(figures, kind).map(({ text }) => text);

test("a duration is given in its two largest units", () => {
  expect([0, 59, 59.6, 3_590, 3_900, 86_400, 266_400].map((time) => formatDuration(time))).toEqual([
    "0 s",
    "59 s",
    "1 min",
    "1 h",
    "1 h 5 min",
    "24 h",
    "3 d 2 h",
  ]);
  expect(formatDuration(266_400, true)).toBe("74 h");
});

test("nearly all is never 100%, and nothing read is no percentage", () => {
  expect([percentOf(999, 1_000), percentOf(1, 1_000), percentOf(5, 5)]).toEqual([99, 1, 100]);
  expect([percentOf(0, 0), percentOf(null, 5), percentOf(5, null)]).toEqual([null, null, null]);
});

test("the first page says what happened and what was done", () => {
  expect(texts(fullFigures, "paragraph").slice(0, 2)).toEqual([
    "The protection on your devices recorded 1,284 detections. 86 incidents were raised for review, and 9 were confirmed as real. Related incidents were handled together, in 2 cases. The most serious case was “Ransomware on FIN-LT-014 and 2 more devices”, which is closed.",
    "We closed 52 incidents and automatic rules closed 31 incidents. We isolated 3 devices from the network, started scans on 14 devices and blocked 1 address. A response target was missed for 3 incidents.",
  ]);
});

test.for([
  [0, 0, 0, "No security incident was raised in this period."],
  [1, 0, 0, "1 security incident was raised. It was not serious. It is closed."],
  [1, 1, 1, "1 security incident was raised. It was serious. It is still open."],
  [2, 0, 0, "2 security incidents were raised. None was serious. All are closed."],
  [2, 1, 1, "2 security incidents were raised. 1 was serious. 1 is still open."],
] as const)("the headline of %i incidents, %i high and %i open", ([total, high, open, text]) => {
  const { incidents } = emptyFigures;
  const bySeverity = { ...incidents.bySeverity, high };
  const figures = {
    ...emptyFigures,
    notRead: [],
    incidents: { ...incidents, total, open, closedByPeople: total - open, bySeverity },
  };

  expect(texts(figures, "lead")).toEqual([text]);
});

test("an incident that is unrated, withdrawn or accepted as a risk does not read as all clear", () => {
  const { incidents } = emptyFigures;
  const headline = (total: number) => {
    const bySeverity = { ...incidents.bySeverity, unknown: 1, low: total - 1 };
    const counts = { ...incidents, total, bySeverity, closedByPeople: total - 1 };
    return texts({ ...emptyFigures, incidents: counts }, "lead");
  };

  expect([...headline(1), ...headline(3)]).toEqual([
    "1 security incident was raised. It was not rated. It was withdrawn.",
    "3 security incidents were raised. 1 was not rated. None is still open.",
  ]);
  expect(texts({ ...fullFigures, nextSteps: [] }, "paragraph")).toContain(
    "What was read of your devices shows nothing to fix, apart from the risks that were accepted.",
  );
});

test("incidents that were not timed do not pass as on time", () => {
  const responseTimes = fullFigures.responseTimes.map((row) => ({ ...row, missed: 0 }));
  const figures = { ...fullFigures, responseTimes };

  expect(texts(figures, "paragraph")[1]).toContain(
    "No response target was missed, but 45 incidents were not timed.",
  );
  expect(texts(figures, "caption").join()).toContain("leaves out 45 incidents for which no time");
});

test("a day or a month that was not read stays a hole", () => {
  const figures = { ...fullFigures, posture: { ...fullFigures.posture, before: null } };

  const [chart] = blocksOf(figures, "trends");
  const table = blocksOf(figures, "table").find(({ head }) => head[0] === "Measure");

  expect(chart?.trends[0]?.values.slice(10, 14)).toEqual([92, null, null, 93]);
  expect(table?.rows[1]?.map(({ text }) => text)).toEqual([
    "Devices protected",
    "Not read",
    "96%",
    "–",
  ]);
});

test("a list that was cut short says so", () => {
  expect(texts({ ...fullFigures, severeCount: 1_200 }, "caption")).toContain(
    "These are the first 2 of 1,200.",
  );
});

test("a period is named in the account's zone, and says if it was not yet over", () => {
  const subtitle = (change: Partial<ReportFigures>) =>
    reportDocument({ ...emptyFigures, ...change }).subtitle;

  expect(subtitle({ month: null })).toBe("1 Nov 2026 to 30 Nov 2026");
  expect(subtitle({ month: null, timeZone: "UTC" })).toBe(
    "31 Oct 2026, 23:00 to 30 Nov 2026, 23:00",
  );
  expect(subtitle({ madeAt: "2026-11-19T23:30:00Z" })).toBe("November 2026, as far as 20 Nov 2026");
});
