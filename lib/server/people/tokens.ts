import type { TeamToken } from "@/lib/api/people/people";
import type { ApiToken } from "@/lib/api/people/profile";
import { deleteCredentials, liveCredentials, resumeCredential } from "@/lib/db/auth/credentials";
import { accountsIn } from "@/lib/db/connections/connections";
import { allPeople } from "@/lib/db/people/people";
import { covers, type Person, type TokenLimits } from "@/lib/model/people/people";
import { isAdmin, memberOf } from "@/lib/model/people/people-rules";
import { invalid, problem } from "@/lib/model/problem";
import { DAY, toIso } from "@/lib/model/time/time";
import { existingPerson } from "@/lib/server/auth/people";
import type { Context } from "@/lib/server/core/context";
import {
  issueCredential,
  limitColumns,
  toToken,
  type Storage,
} from "@/lib/server/core/sessions/credentials";
import { readTeam, whileSignedIn } from "./team";

const MAX_TOKENS = 50;

/** Whose tokens a route can manage. */
type Owners = "own" | "anyone";

/** A token that is limited to accounts can neither see, revoke nor resume a wider one. */
export async function ownTokens({ db, now, actor, token }: Context): Promise<ApiToken[]> {
  const all = await liveCredentials(db, { personId: actor.id, kind: "token" }, now());
  return all.map(toToken).filter(({ accounts }) => covers(token?.accounts ?? "all", accounts));
}

export async function teamTokens({ db, now }: Context): Promise<TeamToken[]> {
  const emails = new Map((await allPeople(db)).map(({ id, email }) => [id, email]));
  return (await liveCredentials(db, { kind: "token" }, now())).flatMap((token) => {
    const owner = emails.get(token.personId ?? "");
    return owner === undefined ? [] : { ...toToken(token), owner };
  });
}

/** Refuses an account that the owner does not reach, since the token would then find nothing in it. */
async function checkedLimits(
  { db }: Storage,
  owner: Person,
  { readOnly, accounts }: TokenLimits,
  field: string,
): Promise<TokenLimits> {
  if (accounts === "all") return { readOnly, accounts };
  const known = new Set((await accountsIn(db, owner.scope)).map(({ id }) => id));
  const unknown = accounts.find((id) => !known.has(id));
  if (unknown === undefined) return { readOnly, accounts: [...new Set(accounts)] };
  throw invalid(field, `there is no account "${unknown}" that ${owner.email} may reach`);
}

/** For the command line: it never expires. */
export async function createToken(
  storage: Storage,
  email: string,
  {
    name = null,
    readOnly = false,
    accounts = "all",
  }: Partial<TokenLimits & { name: string | null }> = {},
): Promise<string> {
  const owner = await existingPerson(storage, email);
  if (owner.disabled) throw problem(409, `${email} is disabled.`);
  const limits = await checkedLimits(storage, owner, { readOnly, accounts }, "--account");
  return issueCredential(storage, "token", owner.id, { name, ...limitColumns(limits) });
}

export async function issueToken(
  context: Context,
  { name, days, ...wanted }: { name: string; days: number } & TokenLimits,
): Promise<string> {
  const { actor, now, note } = context;
  const expiresAt = now() + days * DAY;
  await note({ target: actor.email, details: { name, expires: toIso(expiresAt), ...wanted } });
  const limits = await checkedLimits(context, actor, wanted, "accounts");
  return whileSignedIn(context, async (locked) => {
    if ((await ownTokens(locked)).length >= MAX_TOKENS) {
      throw problem(409, `The limit is ${MAX_TOKENS} tokens for one person. Revoke one first.`);
    }
    return issueCredential(locked, "token", actor.id, { name, expiresAt, ...limitColumns(limits) });
  });
}

/** Finds it, and tells the audit log whose it is. */
async function tokenWithId(context: Context, id: string, owners: Owners): Promise<TeamToken> {
  const owner = context.actor.email;
  const tokens =
    owners === "own"
      ? (await ownTokens(context)).map((own) => ({ ...own, owner }))
      : await teamTokens(context);
  const token = tokens.find((one) => one.id === id);
  if (!token)
    throw problem(404, owners === "own" ? "You have no such token." : "There is no such token.");
  await context.note({ target: token.owner, details: { name: token.name } });
  return token;
}

export async function dropToken(context: Context, id: string, owners: Owners): Promise<void> {
  await tokenWithId(context, id, owners);
  await deleteCredentials(context.db, { kind: "token", id });
}

export async function resumeToken(context: Context, id: string, owners: Owners): Promise<void> {
  const { owner } = await tokenWithId(context, id, owners);
  const team = await readTeam(context);
  // It may have been revoked because this admin had seen it, and could use it to act as two admins.
  if (
    team.security.twoPersonRule &&
    owner !== context.actor.email &&
    isAdmin(memberOf(team, owner))
  )
    throw problem(403, `Under the two-person rule, only ${owner} can resume this token.`);
  await resumeCredential(context.db, id);
}
