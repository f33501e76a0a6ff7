// All that one customer's report says, from the database alone.
import { readProfile } from "@/lib/db/accounts/profiles";
import { accountsIn } from "@/lib/db/connections/connections";
import { acceptedRisksFor } from "@/lib/db/patches/accepted-risks";
import { exploitedListOf } from "@/lib/db/exploited/flaws";
import { exploitedFlawsIn } from "@/lib/db/reports/exploited-flaws";
import { severeIncidentsIn } from "@/lib/db/reports/period-figures";
import type { Targets } from "@/lib/model/accounts/profile";
import { severity } from "@/lib/model/incidents/incident";
import { limits } from "@/lib/model/limits";
import { problem } from "@/lib/model/problem";
import { snapshot, type ReportFigures, type Snapshot } from "@/lib/model/reports/figures";
import { periodBefore, type Period } from "@/lib/model/reports/period";
import { holeOn, isHole } from "@/lib/model/reports/snapshot";
import { holesInWords } from "@/lib/model/reports/unread-days";
import { whyInWords, type Fix } from "@/lib/model/risk/fix";
import { present } from "@/lib/model/text/words";
import { toIso } from "@/lib/model/time/time";
import { formatDate, formatExact } from "@/lib/model/time/time-format";
import type { Services } from "@/lib/server/core/services";
import { RETENTION_PERIOD } from "@/lib/server/core/sync/resource";
import { firstFixesOf } from "@/lib/server/risk/fixes";
import { caseFigures } from "./case-figures";
import { detectionsPart, incidentsPart } from "./incident-figures";
import { responseTimesOf } from "./response-times";
import { asCustomer, licenceUse, storedLicences } from "./sources";
import { daysSoFar, subjectOf, type Part, type Subject } from "./subject";

const MAX_SEVERE = 500;
const MAX_FLAWS = 100;
const NEXT_STEPS = 3;

function posturePart(subject: Subject): Part<"posture"> {
  const { period, timeZone, snapshots } = subject;
  const daysOf = (one: Period): Snapshot[] =>
    daysSoFar(one, subject).map((day) => snapshot.parse(snapshots.get(day) ?? holeOn(day)));
  const lastRead = (all: Snapshot[]): Snapshot | null =>
    all.findLast((one) => !isHole(one)) ?? null;
  const days = daysOf(period);
  // A period that starts in the middle of a day shares that day with the one before.
  const earlier = daysOf(periodBefore(period, timeZone)).filter(({ day }) => day !== days[0]?.day);
  return {
    posture: { end: lastRead(days), before: lastRead(earlier), days },
    notRead: holesInWords(days),
  };
}

/** Beside the share of devices that have protection, a customer would misread "2 protected". */
function stepOf(fix: Fix): NonNullable<ReportFigures["nextSteps"]>[number] {
  const { title, devices } = fix;
  return { title, why: whyInWords({ ...fix, protectedDevices: 0 }), devices };
}

/** What holds when the report is made. An empty list is given only if it is known to be empty. */
async function presentPart(
  subject: Subject,
): Promise<Part<"nextSteps" | "exploited" | "licences">> {
  const { services, account, now } = subject;
  const { devices, patches, licences } = subject.sources;
  const list = await exploitedListOf(services.db);
  const flaws =
    list && patches.readAt !== null ? await exploitedFlawsIn(services.db, account, now) : null;
  const fixes =
    devices.readAt === null
      ? null
      : await firstFixesOf(asCustomer(services, account), account, NEXT_STEPS);
  const areFixesWhole = fixes?.incomplete.length === 0;
  const products = licences.readAt === null ? null : await storedLicences(services, account);
  return {
    nextSteps: fixes && (areFixesWhole || fixes.items.length > 0) ? fixes.items.map(stepOf) : null,
    exploited:
      list && flaws && (patches.isComplete || flaws.length > 0)
        ? {
            listDate: list.releasedAt ?? list.readAt,
            total: flaws.length,
            items: flaws.slice(0, MAX_FLAWS),
          }
        : null,
    licences:
      products?.map((one) => ({
        product: one.product,
        ...licenceUse(one),
        expires: one.expires,
      })) ?? null,
    notRead: present(
      !areFixesWhole &&
        "Not all devices, risks and patches could be read when this report was made, so there may be more to do than it shows.",
      !list &&
        "No list of exploited flaws has been loaded, so which flaws attackers use is not known.",
      list !== null &&
        !patches.isComplete &&
        "Not all missing patches could be read, so there may be exploited flaws that this report does not show.",
      !licences.isComplete &&
        (products ? "The licences may be out of date." : "The licences could not be read."),
    ),
  };
}

async function acceptedPart({
  services,
  account,
  period,
  now,
}: Subject): Promise<Part<"acceptedRisks">> {
  const most = limits.acceptedRisks;
  const found = await acceptedRisksFor(services.db, account, period, now, most + 1);
  return {
    acceptedRisks: found.slice(0, most).map(({ name, reason, acceptedAt, until }) => ({
      title: name,
      reason,
      since: acceptedAt,
      until,
    })),
    notRead: present(found.length > most && "Some accepted risks that have ended are left out."),
  };
}

async function timesOf(
  { services, account, period: { from, to }, now }: Subject,
  targets: Targets,
): Promise<ReportFigures["responseTimes"]> {
  const rows = await responseTimesOf(services.db, {
    scope: [account],
    from,
    to,
    by: "severity",
    now,
  });
  return severity.options.flatMap((key) => {
    const row = rows.find((one) => one.key === key);
    const target =
      key === "unknown" ? { acknowledgeMinutes: null, closeMinutes: null } : targets[key];
    return row ? { ...row, key, target } : [];
  });
}

/** It makes no call to the vendor. Run it in a job: a large account takes a while. */
export async function figuresOf(
  services: Services,
  account: string,
  period: Period,
): Promise<ReportFigures> {
  const { db } = services;
  const [linked] = await accountsIn(db, [account]);
  if (!linked) throw problem(404, `There is no account "${account}".`);
  const { timeZone, targets, businessHours } = await readProfile(db, account);
  const subject = await subjectOf(services, account, period, timeZone);
  const { now, sources } = subject;
  const { notRead: unreadIncidents, incidents } = await incidentsPart(subject);
  const { notRead: unreadDetections, detections } = await detectionsPart(subject);
  const { notRead: unreadPosture, posture } = posturePart(subject);
  const { notRead: unreadToday, ...today } = await presentPart(subject);
  const { notRead: unreadAccepted, acceptedRisks } = await acceptedPart(subject);
  const hasNoEndpoint = sources.devices.isAbsent && posture.end === null && detections === null;
  return {
    accountName: linked.name,
    timeZone,
    month: period.month,
    from: toIso(period.from),
    to: toIso(period.to),
    madeAt: toIso(now),
    detections,
    incidents,
    ...(await caseFigures(asCustomer(services, account), account, period, timeZone)),
    ...(await severeIncidentsIn(db, account, period, MAX_SEVERE)),
    responseTimes: await timesOf(subject, targets),
    hasBusinessHours: businessHours !== null,
    posture,
    ...today,
    acceptedRisks,
    notRead: present(
      now < period.to &&
        `The period had not ended. This report covers it up to ${formatExact(now, timeZone)}.`,
      period.from < now - RETENTION_PERIOD &&
        `Detections and closed incidents from before ${formatDate(now - RETENTION_PERIOD, timeZone)} are no longer kept.`,
      ...unreadIncidents,
      ...(hasNoEndpoint
        ? [
            "The endpoint service is not read for this account, so this report says nothing about its devices, detections, patches or licences.",
          ]
        : [...unreadDetections, ...unreadPosture, ...unreadToday]),
      ...unreadAccepted,
    ),
  };
}
