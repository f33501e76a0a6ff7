import { grantsBeyond, type GrantRow } from "@/lib/db/grants";
import type { Incident } from "@/lib/model/incident";
import type { ForgotToken, UserContext } from "@/lib/model/incident-context";
import { withoutDomain } from "@/lib/model/mfa";
import { can } from "@/lib/model/people";
import { fold } from "@/lib/model/search/fold";
import { toIso } from "@/lib/model/time";
import { spellingsOf } from "@/lib/server/mfa/users";
import type { Context } from "@/lib/server/setup/context";
import { lookupsIn, term } from "./lookup";

function spellingsOfLogon(account: string, logon: string): string[] {
  return spellingsOf({ account, username: withoutDomain(logon) || logon, email: null }).filter(
    (spelling) => spelling !== "",
  );
}

/** One name for each person, however many ways the incident spells it. */
export function distinctUsers(account: string, logons: readonly string[]): string[] {
  const seen = new Set<string>();
  return logons.filter((logon) => {
    const spellings = spellingsOfLogon(account, logon).map(fold);
    const isNew = spellings.length > 0 && !spellings.some((spelling) => seen.has(spelling));
    for (const spelling of spellings) seen.add(spelling);
    return isNew;
  });
}

/** Whoever reads the incident learns that there is access. Who gave it stays with the ledger. */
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
  const grants = await grantsBeyond(context.db, account, since);
  return Promise.all(
    names.map(async (name) => {
      const spellings = spellingsOfLogon(account, name);
      const own = new Set(spellings.map(fold));
      const grant = grants.find((one) => spellingsOf(one).some((other) => own.has(fold(other))));
      const q = `${term("user", ...spellings)} -${term("id", id)}`;
      return {
        name,
        otherIncidents: await incidents.find(q, { limit: 3, sort: "-timestamp" }),
        forgotToken: accessFrom(context, grant),
      };
    }),
  );
}
