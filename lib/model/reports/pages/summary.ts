// The first page, for a reader who will read no other.
import { quoted, type Block, type Tile } from "@/lib/model/reports/document";
import { untimedIn, type ReportFigures } from "@/lib/model/reports/figures";
import {
  capitalised,
  counted,
  formatCount,
  inOneList,
  present,
  sentences,
} from "@/lib/model/text/words";
import { formatDate, formatShortDay } from "@/lib/model/time/time-format";
import { caption, heading, NOT_READ, paragraph, percentOf, were } from "./wording";

function headline({ incidents, notRead }: ReportFigures): string {
  const { total, open, bySeverity, closedByPeople, closedByRules } = incidents;
  if (total === 0)
    return notRead.length > 0
      ? "No incident is on record for this period, but not everything was read."
      : "No security incident was raised in this period.";
  const serious = bySeverity.critical + bySeverity.high;
  const unrated = bySeverity.unknown;
  // One that the vendor withdrew is neither open nor closed.
  const isAllClosed = closedByPeople + closedByRules === total;
  if (total === 1) {
    const rating = serious > 0 ? "serious" : unrated > 0 ? "not rated" : "not serious";
    const state = open > 0 ? "is still open" : isAllClosed ? "is closed" : "was withdrawn";
    return `1 security incident was raised. It was ${rating}. It ${state}.`;
  }
  return sentences(
    `${formatCount(total)} security incidents were raised.`,
    serious > 0 ? `${were(serious)} serious.` : unrated === 0 && "None was serious.",
    unrated > 0 && `${were(unrated)} not rated.`,
    open > 0 && `${counted(open, "is", "are")} still open.`,
    open === 0 && (isAllClosed ? "All are closed." : "None is still open."),
  );
}

function tiles({ incidents, caseCount, cases, posture, notRead }: ReportFigures): Block {
  const { total, bySeverity, open } = incidents;
  const { end } = posture;
  const share = end && percentOf(end.protected, end.devices);
  const openCases = cases.filter(({ isOpen }) => isOpen).length;
  // Zero would read as "all clear".
  const isUnsure = total === 0 && notRead.length > 0;
  const tile = (label: string, count: number, detail: string): Tile =>
    isUnsure
      ? { label, text: "–", detail: "None on record", tone: "muted" }
      : { label, text: formatCount(count), detail };
  const severe = `${formatCount(bySeverity.critical)} critical, ${formatCount(bySeverity.high)} high`;
  const casesLeft = openCases === 0 ? "None open" : `${formatCount(openCases)} still open`;
  const label = "Devices protected";
  return {
    kind: "tiles",
    tiles: [
      tile("Incidents", total, severe),
      tile("Cases", caseCount, cases.length === caseCount ? casesLeft : "Of related incidents"),
      {
        ...tile("Still open", open, `Of ${counted(total, "incident")}`),
        ...(open > 0 && { tone: "bad" }),
      },
      end && share !== null
        ? {
            label,
            text: `${share}%`,
            detail: `${formatCount(end.protected ?? 0)} of ${formatCount(end.devices ?? 0)}, on ${formatShortDay(end.day)}`,
          }
        : { label, text: "–", detail: end?.devices === 0 ? "No devices" : NOT_READ, tone: "muted" },
    ],
  };
}

function happened({ detections, incidents, caseCount, cases, severe }: ReportFigures): string {
  const { total, truePositives } = incidents;
  const [worstCase] = cases;
  const [worstAlone] = severe;
  const named = (what: string, title: string, isOpen: boolean): string =>
    `The most serious ${what} was “${quoted(title, 160)}”, which is ${isOpen ? "still open" : "closed"}.`;
  const isAloneWorse = worstAlone?.severity === "critical" && worstCase?.severity !== "critical";
  const worst =
    worstCase && !isAloneWorse
      ? named("case", worstCase.title, worstCase.isOpen)
      : worstAlone !== undefined && named("incident", worstAlone.summary, worstAlone.isOpen);
  return sentences(
    detections !== null &&
      `The protection on your devices recorded ${detections === 0 ? "no detections" : counted(detections, "detection")}.`,
    total === 0
      ? "No incident is on record."
      : `${counted(total, "incident was", "incidents were")} raised for review${truePositives > 0 ? `, and ${were(truePositives)} confirmed as real` : ""}.`,
    caseCount > 0 && `Related incidents were handled together, in ${counted(caseCount, "case")}.`,
    worst,
  );
}

function done(figures: ReportFigures): string {
  const { incidents, actions, responseTimes } = figures;
  const { closedByPeople, closedByRules } = incidents;
  const { devicesIsolated, devicesScanned, addressesBlocked } = actions;
  const acted = present(
    devicesIsolated > 0 && `isolated ${counted(devicesIsolated, "device")} from the network`,
    devicesScanned > 0 && `started scans on ${counted(devicesScanned, "device")}`,
    addressesBlocked > 0 && `blocked ${counted(addressesBlocked, "address", "addresses")}`,
  );
  const closed = present(
    closedByPeople > 0 && `we closed ${counted(closedByPeople, "incident")}`,
    closedByRules > 0 && `automatic rules closed ${counted(closedByRules, "incident")}`,
  );
  const timed = responseTimes.filter(
    ({ count, target }) => count > 0 && (target.acknowledgeMinutes ?? target.closeMinutes) !== null,
  );
  const untimed = untimedIn(figures);
  const but =
    untimed > 0 ? `, but ${counted(untimed, "incident was", "incidents were")} not timed` : "";
  const missed = responseTimes.reduce((sum, row) => sum + row.missed, 0);
  return (
    sentences(
      closed.length > 0 && `${capitalised(inOneList(closed))}.`,
      acted.length > 0 && `We ${inOneList(acted)}.`,
      missed > 0 && `A response target was missed for ${counted(missed, "incident")}.`,
      missed === 0 && timed.length > 0 && `No response target was missed${but}.`,
    ) || "No response is on record for this period."
  );
}

function next({ nextSteps, acceptedRisks, madeAt, timeZone }: ReportFigures): Block[] {
  const title = heading("What to do next");
  if (nextSteps === null)
    return [title, paragraph("We cannot say, because the state of your devices was not read.")];
  const apart = acceptedRisks.some(({ until }) => until > madeAt)
    ? ", apart from the risks that were accepted"
    : "";
  if (nextSteps.length === 0)
    return [title, paragraph(`What was read of your devices shows nothing to fix${apart}.`)];
  const steps = nextSteps.map(({ title, why, devices }) => ({
    title: quoted(title, 140),
    why: quoted(why, 240),
    reach: devices > 0 ? counted(devices, "device") : "",
  }));
  return [
    title,
    { kind: "steps", steps },
    caption(`As things stood on ${formatDate(Date.parse(madeAt), timeZone)}.`),
  ];
}

export function summary(figures: ReportFigures): Block[] {
  const text = "This report has gaps. Its last section says what was not read.";
  return [
    { kind: "lead", text: headline(figures) },
    tiles(figures),
    ...(figures.notRead.length > 0 ? [{ kind: "notice", text } as const] : []),
    heading("What happened"),
    paragraph(happened(figures)),
    heading("What was done"),
    paragraph(done(figures)),
    ...next(figures),
  ];
}
