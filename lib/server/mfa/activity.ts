import type { getUserActivity } from "@/lib/api/mfa";
import type { AnswerOf } from "@/lib/api/route";
import { grantsOf, toGrant } from "@/lib/db/grants";
import { mfaAttemptsOf } from "@/lib/db/mfa-attempts";
import type { Device } from "@/lib/model/device";
import { withoutDomain } from "@/lib/model/mfa";
import { fold } from "@/lib/model/search/fold";
import { DAY, toIso } from "@/lib/model/time";
import { withReasons } from "@/lib/server/devices/isolation-reasons";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import type { Context } from "@/lib/server/setup/context";
import { mirrorReach } from "@/lib/server/sync/freshness";
import { standingOf } from "./attempts";
import { devicesOf, type NamedUser } from "./users";

const MOST_SHOWN = 20;
const LOOK_BACK = 400 * DAY;

function namesakesOn(devices: readonly Device[], username: string): string | null {
  const logons = devices
    .flatMap(({ users }) => users)
    .filter((logon) => logon.includes("\\") && fold(withoutDomain(logon)) === fold(username));
  const distinct = [...new Map(logons.map((logon) => [fold(logon), logon])).values()];
  if (distinct.length < 2) return null;
  return `This name is logged on in several domains (${distinct.join(", ")}), so some of these devices may be someone else’s.`;
}

export async function activityOf(
  context: Context,
  account: string,
  query: { username: string; email?: string | undefined },
): Promise<AnswerOf<typeof getUserActivity>> {
  const { db, now } = context;
  const user: NamedUser = {
    account,
    username: withoutDomain(query.username),
    email: query.email ?? null,
  };
  const [devices, attempts, grants, { incomplete }] = await Promise.all([
    devicesOf(context, user),
    mfaAttemptsOf(db, user, now() - LOOK_BACK),
    grantsOf(db, user, now() - LOOK_BACK),
    mirrorReach(context, [mirroredDevices], account),
  ]);
  const tests = attempts.slice(0, MOST_SHOWN).map((row) => {
    const { state, code = null, message = null } = standingOf(row, now());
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
  const namesakes = namesakesOn(devices, user.username);
  return {
    devices: await withReasons(context, devices),
    namesakes,
    tests,
    grants: grants.slice(0, MOST_SHOWN).map(toGrant),
    incomplete,
  };
}
