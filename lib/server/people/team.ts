import { credentialOwner } from "@/lib/db/auth/credentials";
import type { Transacting } from "@/lib/db/engine/database";
import { allPeople, type StoredPerson } from "@/lib/db/people/people";
import { readSecurity } from "@/lib/db/people/security";
import { managesPeople, memberOf, type Team } from "@/lib/model/people/people-rules";
import { problem } from "@/lib/model/problem";
import { withPeopleLocked } from "@/lib/server/auth/people";
import type { Context } from "@/lib/server/core/context";
import type { Services } from "@/lib/server/core/services";

export type StoredTeam = Team<StoredPerson>;

export async function readTeam({ db, settings, demo }: Services): Promise<StoredTeam> {
  return {
    people: await allPeople(db),
    security: await readSecurity(db),
    offers: { sso: settings.oidc !== undefined, oneClick: demo !== null },
  };
}

/** Under the lock, so that a request that was in progress cannot outlive a reset or a disabling. */
export function whileSignedIn<Result>(
  context: Context,
  work: (locked: Transacting<Context>) => Promise<Result>,
): Promise<Result> {
  return withPeopleLocked(context, async (locked) => {
    const { db, now, session } = locked;
    if (session && !(await credentialOwner(db, session, now())))
      throw problem(401, "Your sign-in has ended.");
    return work(locked);
  });
}

/** If two admins demote each other at once, the second finds that they have lost the permission. */
export function asManager<Result>(
  context: Context,
  work: (locked: Transacting<Context>, team: StoredTeam) => Promise<Result>,
): Promise<Result> {
  return whileSignedIn(context, async (locked) => {
    const team = await readTeam(locked);
    if (!managesPeople(memberOf(team, context.actor.email)))
      throw problem(403, "You may no longer manage people.");
    return work(locked, team);
  });
}
