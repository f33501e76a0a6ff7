import type { Member } from "@/lib/api/people/people";
import { deleteCredentials, liveCredentials } from "@/lib/db/auth/credentials";
import { accountsIn } from "@/lib/db/connections/connections";
import { allPeople, deletePerson, findPersonById, type StoredPerson } from "@/lib/db/people/people";
import type { AccountScope, Person } from "@/lib/model/people/people";
import type { Access, ChangeOutcome } from "@/lib/model/people/people-changes";
import { invalid, problem } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { requestChange } from "./changes";
import { mailerFor, mailInvitation } from "./invitation-mail";
import { asManager } from "./team";

export async function members({ db, now }: Context): Promise<Member[]> {
  const links = await liveCredentials(db, { kind: "link" }, now());
  const expiries = new Map(links.map(({ personId, expiresAt }) => [personId, expiresAt]));
  return (await allPeople(db)).map(
    ({ id, email, role, scope, disabled, joined, ssoLinked, lastSignInAt }) => ({
      id,
      email,
      role,
      scope,
      disabled,
      joined,
      ssoLinked,
      lastSignIn: toIso(lastSignInAt),
      linkExpires: toIso(expiries.get(id) ?? null),
    }),
  );
}

async function personWithId({ db }: Context, id: string): Promise<StoredPerson> {
  const person = await findPersonById(db, id);
  if (!person) throw problem(404, "There is no such person.");
  return person;
}

/** An account that the person has already may stay, connected or not. */
async function checkedScope(
  { db }: Context,
  scope: AccountScope,
  stored: AccountScope = [],
): Promise<AccountScope> {
  if (scope === "all") return scope;
  const known = [
    ...(await accountsIn(db, "all")).map(({ id }) => id),
    ...(stored === "all" ? [] : stored),
  ];
  const unknown = scope.find((id) => !known.includes(id));
  if (unknown !== undefined) throw invalid("scope", `names an unknown account, "${unknown}"`);
  return [...new Set(scope)].sort();
}

export async function invite(
  context: Context,
  { email, role, scope, sendMail }: Omit<Person, "id"> & { sendMail?: boolean },
): Promise<ChangeOutcome> {
  const to = { role, scope: await checkedScope(context, scope) };
  const mailer = sendMail && mailerFor(context, email);
  const outcome = await requestChange(context, { kind: "invite", email, to });
  if (!mailer) return outcome;
  return { ...outcome, mail: await mailInvitation(context, mailer, { email, role }, outcome) };
}

export async function setAccess(
  context: Context,
  id: string,
  wanted: Partial<Access>,
): Promise<ChangeOutcome> {
  const { email, role, scope } = await personWithId(context, id);
  const to = {
    role: wanted.role ?? role,
    scope: await checkedScope(context, wanted.scope ?? scope, scope),
  };
  return requestChange(context, { kind: "access", email, from: { role, scope }, to });
}

export async function switchPerson(
  context: Context,
  id: string,
  kind: "disable" | "enable" | "unlink",
): Promise<ChangeOutcome> {
  return requestChange(context, { kind, email: (await personWithId(context, id)).email });
}

export async function renewLink(context: Context, id: string): Promise<ChangeOutcome> {
  const { email, joined } = await personWithId(context, id);
  return requestChange(context, { kind: joined ? "reset" : "reinvite", email });
}

/** It takes nothing from anyone who can sign in, so it never waits for a second admin. */
export async function withdrawLink(context: Context, id: string): Promise<ChangeOutcome> {
  await context.note({ target: (await personWithId(context, id)).email });
  await asManager(context, async (locked) => {
    const { joined } = await personWithId(locked, id);
    await deleteCredentials(locked.db, { personId: id, ...(joined && { kind: "link" }) });
    if (!joined) await deletePerson(locked.db, id);
  });
  return { state: "done", link: null };
}
