import type { getUserActivity } from "@/lib/api/mfa/mfa";
import type { ResponseOf } from "@/lib/api/route";
import { mfaAttemptsOf } from "@/lib/db/mfa/attempts";
import { grantsOf, toGrant } from "@/lib/db/mfa/grants";
import type { Device } from "@/lib/model/devices/device";
import {
  isSameUser,
  logonsOf,
  namesUser,
  parseLogon,
} from "@/lib/model/investigation/name-matching";
import { withoutDomain } from "@/lib/model/mfa/mfa";
import { fold } from "@/lib/model/search/fold";
import { DAY, toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import { withReasons } from "@/lib/server/devices/isolation-reasons";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { transactionOf } from "./attempts";
import { devicesOfName, isLoggedOn, type NamedUser } from "./users";

const MAX_SHOWN = 20;
const LOOK_BACK = 400 * DAY;

/** A domain's short name may differ from its mail domain, so the excluded devices are reported too. */
function otherDomainUsersOn(devices: readonly Device[], user: NamedUser): string | null {
  const { name } = parseLogon(user.username);
  const logons = devices
    .flatMap(({ users }) => users)
    .filter((logon) => parseLogon(logon).name === name && parseLogon(logon).domain !== "");
  const distinct = [...new Map(logons.map((logon) => [fold(logon), logon])).values()];
  const others = distinct.filter((logon) => !namesUser([logon], logonsOf(user)));
  if (others.length > 0)
    return `The devices of this name in another domain (${others.join(", ")}) are left out.`;
  const [first = ""] = distinct;
  if (distinct.every((logon) => isSameUser(parseLogon(logon), parseLogon(first)))) return null;
  return `This name is logged on in several domains (${distinct.join(", ")}), so some of these devices may be someone else’s.`;
}

export async function activityOf(
  context: Context,
  account: string,
  query: { username: string; email?: string | undefined },
): Promise<ResponseOf<typeof getUserActivity>> {
  const { db, now } = context;
  const user: NamedUser = {
    account,
    username: withoutDomain(query.username),
    email: query.email ?? null,
  };
  // The ledger knows a user by name alone, but the domain that was typed tells devices apart.
  const typed = { ...user, username: query.username };
  const [devices, attempts, grants, { incomplete }] = await Promise.all([
    devicesOfName(context, user),
    mfaAttemptsOf(db, user, now() - LOOK_BACK),
    grantsOf(db, user, now() - LOOK_BACK),
    mirrorCoverage(context, [mirroredDevices], account),
  ]);
  const tests = attempts.slice(0, MAX_SHOWN).map((row) => {
    const { state, code = null, message = null } = transactionOf(row, now());
    return {
      id: row.id,
      timestamp: toIso(row.at),
      method: row.method,
      by: row.by,
      state,
      code,
      message,
    };
  });
  const own = devices.filter((device) => isLoggedOn(typed, device));
  return {
    devices: await withReasons(context, own),
    namesakes: otherDomainUsersOn(devices, typed),
    tests,
    grants: grants.slice(0, MAX_SHOWN).map(toGrant),
    incomplete,
  };
}
