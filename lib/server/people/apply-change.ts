import { randomUUID } from "node:crypto";
import { PROFILES_LOCK, readProfile, saveProfile } from "@/lib/db/accounts/profiles";
import { deleteCredentials, endSignIns, liveCredentials } from "@/lib/db/auth/credentials";
import { inTransaction, type Transacting } from "@/lib/db/engine/database";
import { insertPerson, updatePerson } from "@/lib/db/people/people";
import { saveSecurity } from "@/lib/db/people/security";
import { updateAutomation } from "@/lib/db/rules/automation";
import { saveRule, storedRules } from "@/lib/db/rules/rules";
import { personActor } from "@/lib/model/people/actor";
import type { Change, PersonChange } from "@/lib/model/people/people-changes";
import { isAdmin, memberOf, resetsCredentials } from "@/lib/model/people/people-rules";
import type { Security } from "@/lib/model/people/security";
import { problem } from "@/lib/model/problem";
import { setDisabled } from "@/lib/server/auth/people";
import { unlinkSso } from "@/lib/server/auth/sso";
import { OPERATIONS_LOCK } from "@/lib/server/core/operations/worker";
import { storeCredential, type Storage } from "@/lib/server/core/sessions/credentials";
import type { StoredTeam } from "./team";

export interface LinkDigests {
  digest: string;
  codeDigest: string | null;
}

async function applySecurity(
  { db, now }: Storage,
  team: StoredTeam,
  to: Partial<Security>,
): Promise<void> {
  await saveSecurity(db, { ...team.security, ...to });
  await deleteCredentials(db, { kind: "secondStep" });
  if (to.passwordSignIn === false)
    await deleteCredentials(db, { kind: "session", method: "password" });
  if (!to.twoPersonRule) return;
  // If one person could use an admin's link alone, they could act as two admins.
  for (const { digest, personId, codeDigest } of await liveCredentials(
    db,
    { kind: "link" },
    now(),
  )) {
    const forAdmin = team.people.some((person) => person.id === personId && isAdmin(person));
    if (forAdmin && codeDigest === null) await deleteCredentials(db, { kind: "link", digest });
  }
}

function applyProtectedDevices(
  { db }: Storage,
  { account, from, to }: Extract<Change, { kind: "protectedDevices" }>,
): Promise<void> {
  return inTransaction(db, PROFILES_LOCK, async (trx) => {
    const profile = await readProfile(trx, account);
    if (profile.protectedDevices !== from)
      throw problem(409, "The protected devices of this account have changed meanwhile.");
    const revision = profile.revision + 1;
    await saveProfile(trx, account, { ...profile, protectedDevices: to, revision });
  });
}

async function applyToRules(
  { db, now }: Transacting<Storage>,
  change: Extract<Change, { kind: "containRule" | "ruleCaps" }>,
): Promise<void> {
  if (change.kind === "ruleCaps") return updateAutomation(db, change.to);
  const { id, revision, owner, to: settings } = change;
  const [rule] = await storedRules(db, id);
  if (rule?.revision !== revision)
    throw problem(409, "This rule has been changed or deleted meanwhile.");
  await saveRule(db, { id, owner, settings }, { by: personActor(owner), time: now() });
}

/** Returns the person's id. */
async function applyToPerson(
  storage: Storage,
  team: StoredTeam,
  change: PersonChange,
): Promise<string> {
  const { db, now } = storage;
  if (change.kind === "invite") {
    const person = { id: randomUUID(), email: change.email, ...change.to };
    await insertPerson(db, person, { passwordHash: null, createdAt: now(), joinedAt: null });
    return person.id;
  }
  const { id } = memberOf(team, change.email);
  switch (change.kind) {
    case "access":
      await updatePerson(db, id, change.to);
      if (resetsCredentials(team, change)) {
        await updatePerson(db, id, { passwordHash: null });
        await deleteCredentials(db, { personId: id });
      }
      break;
    case "disable":
    case "enable":
      await setDisabled(storage, change.email, change.kind === "disable");
      break;
    case "unlink":
      await unlinkSso(storage, change.email);
      break;
    case "reinvite":
    case "reset":
      await updatePerson(db, id, { passwordHash: null });
      await endSignIns(db, id);
  }
  return id;
}

/** Call it under the lock, once the change has been checked against `team`. */
export async function applyChange(
  storage: Transacting<Storage>,
  team: StoredTeam,
  change: Change,
  link: LinkDigests | null,
): Promise<void> {
  if (change.kind === "security") return applySecurity(storage, team, change.to);
  if (change.kind === "protectedDevices") return applyProtectedDevices(storage, change);
  if (!("email" in change))
    return inTransaction(storage.db, OPERATIONS_LOCK, () => applyToRules(storage, change));
  const personId = await applyToPerson(storage, team, change);
  if (!link) return;
  const { digest, codeDigest } = link;
  await deleteCredentials(storage.db, { personId, kind: "link" });
  await storeCredential(storage, { kind: "link", digest }, personId, { codeDigest });
}
