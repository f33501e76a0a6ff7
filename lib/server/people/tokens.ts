import type { TeamToken } from "@/lib/api/people/people";
import type { ApiToken } from "@/lib/api/people/profile";
import {
  deleteCredentials,
  liveCredentials,
  resumeCredential,
  type Credential,
} from "@/lib/db/auth/credentials";
import { allPeople } from "@/lib/db/people/people";
import { isAdmin, memberOf } from "@/lib/model/people/people-rules";
import { problem } from "@/lib/model/problem";
import { DAY, toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { issueCredential } from "@/lib/server/core/sessions/credentials";
import { readTeam, whileSignedIn } from "./team";

const MAX_TOKENS = 50;

/** Whose tokens a route can manage. */
type Owners = "own" | "anyone";

function toToken({ id, name, createdAt, expiresAt, suspendedAt }: Credential): ApiToken {
  return {
    id,
    name: name ?? "From the command line",
    created: toIso(createdAt),
    expires: toIso(expiresAt),
    suspended: suspendedAt !== null,
  };
}

export async function ownTokens({ db, now, actor }: Context): Promise<ApiToken[]> {
  return (await liveCredentials(db, { personId: actor.id, kind: "token" }, now())).map(toToken);
}

export async function teamTokens({ db, now }: Context): Promise<TeamToken[]> {
  const emails = new Map((await allPeople(db)).map(({ id, email }) => [id, email]));
  return (await liveCredentials(db, { kind: "token" }, now())).flatMap((token) => {
    const owner = emails.get(token.personId ?? "");
    return owner === undefined ? [] : { ...toToken(token), owner };
  });
}

export async function issueToken(
  context: Context,
  { name, days }: { name: string; days: number },
): Promise<string> {
  const { actor, now, note } = context;
  const expiresAt = now() + days * DAY;
  await note({ target: actor.email, details: { name, expires: toIso(expiresAt) } });
  return whileSignedIn(context, async (locked) => {
    if ((await ownTokens(locked)).length >= MAX_TOKENS) {
      throw problem(409, `The limit is ${MAX_TOKENS} tokens for one person. Revoke one first.`);
    }
    return issueCredential(locked, "token", actor.id, { name, expiresAt });
  });
}

/** Finds it, and tells the audit log whose it is. */
async function tokenWithId(context: Context, id: string, owners: Owners): Promise<TeamToken> {
  const token = (await teamTokens(context)).find((one) => one.id === id);
  if (!token || (owners === "own" && token.owner !== context.actor.email))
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
