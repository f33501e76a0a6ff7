import { userSpellings } from "@/lib/db/incidents/device-incidents";
import { grantsEndingAfter, type GrantRow } from "@/lib/db/mfa/grants";
import type { Incident } from "@/lib/model/incidents/incident";
import type { ForgotToken, UserContext } from "@/lib/model/investigation/incident-context";
import {
  fullestSpellings,
  isSameUser,
  logonsOf,
  namesUser,
  parseLogon,
  type Logon,
} from "@/lib/model/investigation/name-matching";
import { can } from "@/lib/model/people/people";
import { fold } from "@/lib/model/search/fold";
import { toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { lookupsIn, term } from "./lookup";

/** Of each kind in one search, which has a limit. Every computer may have its own Administrator. */
const MAX_SPELLINGS = 8;

/** One name for each person, however many ways the incident spells it. */
export function distinctUsers(spellings: readonly string[]): string[] {
  const seen = new Map<string, Logon[]>();
  return fullestSpellings(spellings).filter((spelling) => {
    const logon = parseLogon(spelling);
    const earlier = seen.get(logon.name) ?? [];
    if (earlier.some((one) => isSameUser(one, logon))) return false;
    // Only the first few are looked up, and the rest are merely counted.
    seen.set(logon.name, [...earlier, logon].slice(0, MAX_SPELLINGS));
    return true;
  });
}

/** `user:ana` matches that name in any domain, so users in other domains are excluded. */
async function searchForUser({ db }: Context, account: string, spelling: string): Promise<string> {
  const logon = parseLogon(spelling);
  const byName = term("user", logon.name);
  if (logon.domain === "") return byName;
  const [own, others]: [string[], string[]] = [[], []];
  for (const known of await userSpellings(db, account, logon.name)) {
    const other = parseLogon(known);
    if (other.name !== logon.name || other.domain === "") continue;
    (isSameUser(logon, other) ? own : others).push(known);
  }
  if (others.length === 0) return byName;
  const byDomain = term("user", fold(spelling), ...own.slice(0, MAX_SPELLINGS));
  if (others.length > MAX_SPELLINGS) return byDomain;
  return `(${byDomain} OR (${byName} -${term("user", ...others)}))`;
}

/** Anyone who can read the incident sees that there is access. Who granted it is only in the ledger. */
function accessFrom({ actor, now }: Context, grant: GrantRow | undefined): ForgotToken | null {
  if (!grant?.until) return null;
  const { until, state, username, by } = grant;
  return {
    until: toIso(until),
    inForce: until > now(),
    certain: state === "granted",
    ledger: can(actor, "mfa:grant") ? { q: term("user", username), by } : null,
  };
}

export async function usersAround(
  context: Context,
  { account, id, timestamp }: Incident,
  names: readonly string[],
): Promise<UserContext[]> {
  if (names.length === 0) return [];
  const { incidents } = lookupsIn(context, account, "here");
  // Access that has ended still matters if it had not when the incident happened.
  const since = Math.min(context.now(), timestamp === null ? Infinity : Date.parse(timestamp));
  const grants = await grantsEndingAfter(context.db, account, since);
  return Promise.all(
    names.map(async (name) => {
      const grant = grants.find((one) => namesUser([name], logonsOf(one)));
      const q = `${await searchForUser(context, account, name)} -${term("id", id)}`;
      return {
        name,
        otherIncidents: await incidents.find(q, { limit: 3, sort: "-timestamp" }),
        forgotToken: accessFrom(context, grant),
      };
    }),
  );
}
