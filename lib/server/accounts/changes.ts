import type { ProfileDetail } from "@/lib/api/accounts";
import { PROFILES_LOCK, readProfile, readProfiles, saveProfile } from "@/lib/db/accounts/profiles";
import { inTransaction, type Transacting } from "@/lib/db/engine/database";
import { readSecurity } from "@/lib/db/people/security";
import type { AccountProfile, ProfileSettings } from "@/lib/model/accounts/profile";
import {
  changedProfile,
  differingFields,
  fieldsOf,
  type ProfileChange,
} from "@/lib/model/accounts/profile-change";
import { protectedSearchError } from "@/lib/model/accounts/protected-search";
import { invalid, problem } from "@/lib/model/problem";
import { withPeopleLocked } from "@/lib/server/auth/people";
import { audited } from "@/lib/server/core/audit/audited";
import { actorOf, type Context } from "@/lib/server/core/context";
import { moveDueTimes } from "@/lib/server/incidents/clocks";
import { holdChange } from "@/lib/server/people/changes";
import { checkedAccounts, describeProfile } from "./reads";

/** The fields that changed, for the audit log. */
type Difference = Record<"before" | "after", Record<string, unknown>>;

/** Hold `PROFILES_LOCK`. Null if nothing differs, and then the revision stays too. */
async function store(
  { db, now }: Transacting<Context>,
  account: string,
  stored: AccountProfile,
  settings: ProfileSettings,
): Promise<Difference | null> {
  const fields = differingFields(stored, settings);
  if (fields.length === 0) return null;
  const profile = { ...settings, revision: stored.revision + 1 };
  await saveProfile(db, account, profile);
  if (fields.some((field) => ["targets", "businessHours", "timeZone"].includes(field)))
    await moveDueTimes(db, account, now());
  return { before: fieldsOf(stored, fields), after: fieldsOf(profile, fields) };
}

/**
 * An admin who could unprotect a device alone could then act on it alone. No one can tell whether a
 * new search will always match what the old one does, so only an account's first search is exempt.
 */
async function holdsSearch(
  locked: Transacting<Context>,
  account: string,
  from: string,
  to: string,
): Promise<boolean> {
  if (from === "" || from === to || !(await readSecurity(locked.db)).twoPersonRule) return false;
  const pending = (await describeProfile(locked, account)).pendingProtectedDevices;
  if (pending) {
    throw problem(
      409,
      `A change of the protected devices by ${pending.requestedBy} is waiting for approval. It must be decided first.`,
    );
  }
  await holdChange(locked, { kind: "protectedDevices", account, from, to }, null);
  return true;
}

export async function editProfile(
  context: Context,
  account: string,
  { revision, ...change }: ProfileChange & { revision?: number | undefined },
): Promise<ProfileDetail> {
  await context.note({ details: { after: change } });
  const searchError = protectedSearchError(change.protectedDevices ?? "", context.now());
  if (searchError !== null) throw invalid("protectedDevices", searchError);

  // The outer lock keeps the two-person rule, and the changes that wait, as they were read.
  const { difference, isHeld } = await withPeopleLocked(context, (locked) =>
    inTransaction(locked.db, PROFILES_LOCK, async (trx) => {
      const stored = await readProfile(trx, account);
      if (revision !== undefined && revision !== stored.revision) {
        const detail = "This profile has been changed since you read it. Read it again.";
        throw problem(409, detail, { field: "revision" });
      }
      const wanted = changedProfile(stored, change);
      const { protectedDevices } = stored;
      const isHeld = await holdsSearch(locked, account, protectedDevices, wanted.protectedDevices);
      const settings = isHeld ? { ...wanted, protectedDevices } : wanted;
      return { difference: await store(locked, account, stored, settings), isHeld };
    }),
  );
  const held = isHeld && { waitsForSecondAdmin: { protectedDevices: change.protectedDevices } };
  await context.note({
    ...(isHeld && !difference && { event: "change.requested" }),
    details: { before: {}, after: {}, ...difference, ...held },
  });
  return describeProfile(context, account);
}

/** Returns the accounts that changed. Each gets an audit record of its own, which names no other. */
export async function setTargets(
  context: Context,
  wanted: readonly string[],
  targets: ProfileChange["targets"],
): Promise<string[]> {
  await context.note({ details: { targets } });
  const accounts = await checkedAccounts(context, wanted);
  await context.note({ details: { accounts } });
  const { token } = context;
  const subject = {
    event: "accountProfile.changed",
    actor: actorOf(context),
    via: token ? "token" : "browser",
    token: token && { id: token.id, name: token.name },
    address: context.address,
  } as const;
  return inTransaction(context.db, PROFILES_LOCK, async (db) => {
    const locked = { ...context, db };
    const profileOf = await readProfiles(db, accounts);
    const changed: string[] = [];
    for (const account of accounts) {
      const stored = profileOf(account);
      const details = await store(locked, account, stored, changedProfile(stored, { targets }));
      if (!details) continue;
      await audited(locked, { ...subject, account }, (note) => note({ details }));
      changed.push(account);
    }
    return changed;
  });
}
