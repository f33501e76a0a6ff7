// Forgot-token access is what an intruder with a stolen password asks the helpdesk for.
import { openIncidentsOfUser, type IncidentOfUser } from "@/lib/db/incidents/device-incidents";
import { mfaAttemptsOf } from "@/lib/db/mfa/attempts";
import { grantsOf } from "@/lib/db/mfa/grants";
import { isCutOff, type Device } from "@/lib/model/devices/device";
import { logonsOf } from "@/lib/model/investigation/name-matching";
import type { GrantWarning } from "@/lib/model/mfa/grant";
import { counted } from "@/lib/model/text/words";
import { DAY, toIso } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { coverage, missingDataIn } from "@/lib/server/core/sync/freshness";
import type { MirroredResource } from "@/lib/server/core/sync/resource";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { codes } from "@/lib/upstream/mfa/errors";
import { transactionOf } from "./attempts";
import { devicesOfName, isLoggedOn, type NamedUser } from "./users";

const dayOf = (time: number): string => toIso(time).slice(0, 10);

type WarningDraft = [GrantWarning["kind"], string | false | undefined];

/** Counts and case numbers only, because the helpdesk may not read incidents. */
async function incidentWarnings(
  { db }: Services,
  user: NamedUser,
  devices: Device[],
): Promise<GrantWarning[]> {
  const { account } = user;
  const incidents = await openIncidentsOfUser(db, account, logonsOf(user), devices);
  const isSerious = ({ severity }: IncidentOfUser): boolean =>
    severity === "high" || severity === "critical";
  const serious = incidents.filter(isSerious);
  const others = incidents.filter((one) => !isSerious(one));
  function about(
    kind: GrantWarning["kind"],
    these: IncidentOfUser[],
    noun: string,
  ): GrantWarning[] {
    if (these.length === 0) return [];
    const text = `The user or their devices have ${counted(these.length, noun)}.`;
    const ids = new Set(these.flatMap(({ caseId }) => caseId || []));
    return [
      { kind, text, ...(ids.size > 0 && { cases: [...ids].map((id) => ({ account, id })) }) },
    ];
  }
  return [
    ...about("seriousIncidents", serious, "open high or critical incident"),
    ...about("openIncidents", others, serious.length > 0 ? "other open incident" : "open incident"),
  ];
}

async function historyWarnings({ db, now }: Services, user: NamedUser): Promise<WarningDraft[]> {
  const denial = (await mfaAttemptsOf(db, user, now() - 7 * DAY)).find(
    (row) =>
      transactionOf(row, now()).code === codes.pushDenied ||
      // Not every denial has its code. A push that was refused at its start has no transaction.
      (row.state === "denied" &&
        (row.method === "callerCheck" || (row.method === "push" && row.transactionId !== null))),
  );
  const grant = (await grantsOf(db, user, now() - 30 * DAY)).find(({ until }) => until !== null);
  const subject =
    denial?.method === "callerCheck"
      ? "A caller check for this user failed"
      : "The user denied a push";
  return [
    ["deniedPush", denial && `${subject} on ${dayOf(denial.at)}, as far as Parapet has seen.`],
    ["recentGrant", grant && `${grant.by} granted this user access on ${dayOf(grant.at)}.`],
  ];
}

export async function warningsAbout(services: Services, user: NamedUser): Promise<GrantWarning[]> {
  const devices = (await devicesOfName(services, user)).filter((one) => isLoggedOn(user, one));
  const isolated = devices.filter(isCutOff).map(({ hostName }) => hostName);
  const unchecked = async (resource: MirroredResource): Promise<string | undefined> => {
    const { parts } = await coverage(services, "all", [resource], user.account);
    const [missing] = missingDataIn(parts);
    return (
      missing && `The user’s ${resource.noun.many} could not be checked in full. ${missing.reason}`
    );
  };
  const findings: WarningDraft[] = [
    [
      "isolatedDevice",
      isolated.length > 0 && `The user is logged on to an isolated device: ${isolated.join(", ")}.`,
    ],
    ...(await historyWarnings(services, user)),
    ["uncheckedIncidents", await unchecked(mirroredIncidents)],
    ["uncheckedDevices", await unchecked(mirroredDevices)],
  ];
  return [
    ...(await incidentWarnings(services, user, devices)),
    ...findings.flatMap(([kind, text]) => (text ? { kind, text } : [])),
  ];
}
