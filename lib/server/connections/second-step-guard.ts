// Taking the second step's MFA service away would lock everyone out, and replacing it would let
// anyone in.
import { accountsIn, type AccountRow, type ConnectionRow } from "@/lib/db/connections/connections";
import type { Db } from "@/lib/db/engine/database";
import { readSecurity } from "@/lib/db/people/security";
import type { ConnectionSettings } from "@/lib/model/connections/connection";
import { problem, type Problem } from "@/lib/model/problem";
import type { Services } from "@/lib/server/core/services";
import { orFailure } from "@/lib/upstream/failure";
import { readAudience } from "@/lib/upstream/platform";
import { probeMfa } from "@/lib/upstream/probes";

type Subject = { connection: ConnectionRow["id"] } | { account: AccountRow["id"] };

/** The second step's account, if it is connected, and is this one or belongs to this connection. */
export async function secondStepAccountOf(db: Db, of: Subject): Promise<AccountRow | undefined> {
  const { secondStepAccount: id } = await readSecurity(db);
  const [account] = id === null ? [] : await accountsIn(db, [id]);
  if (!account?.connectionId) return undefined;
  const matches = "account" in of ? id === of.account : account.connectionId === of.connection;
  return matches ? account : undefined;
}

export function usedBySecondStep({ id }: AccountRow): Problem {
  const advice = "Switch that off first, under Settings, Security.";
  return problem(409, `The second step of signing in uses the account ${id}. ${advice}`);
}

export async function refuseIfSecondStepUses(db: Db, subject: Subject): Promise<void> {
  const account = await secondStepAccountOf(db, subject);
  if (account) throw usedBySecondStep(account);
}

/** Asks the MFA service with settings that are not saved yet, and throws unless it accepts them. */
export async function checkSecondStepWorks(
  { upstreams }: Services,
  { id, mfaResourceId }: AccountRow,
  settings: ConnectionSettings,
): Promise<void> {
  if (mfaResourceId === null) return;
  const own = upstreams.transportFor(settings);
  const transport =
    id === settings.accountId ? own : upstreams.transportFor(settings, () => readAudience(own, id));
  const { failure } = await orFailure(probeMfa(transport, id, mfaResourceId));
  if (failure === null) return;
  throw problem(
    409,
    `The second step of signing in uses the account ${id}, and does not work with these settings, so they were not saved. ${failure}`,
  );
}
