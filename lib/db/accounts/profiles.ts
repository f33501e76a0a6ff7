import { fromJson, withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { defaultProfile, profileSettings, type AccountProfile } from "@/lib/model/accounts/profile";
import type { AccountScope } from "@/lib/model/people/people";

export const PROFILES_LOCK = "account-profiles";

/** Reads the profiles in one query. The lookup gives the defaults for an account that has none. */
export async function readProfiles(
  db: Db,
  scope: AccountScope,
): Promise<(account: string) => AccountProfile> {
  const rows = await db
    .selectFrom("accountProfiles")
    .selectAll()
    .where(withinScope(scope))
    .execute();
  const stored = new Map(
    rows.map(({ account, settings, revision }) => [
      account,
      { ...fromJson(profileSettings, settings), revision },
    ]),
  );
  return (account) => stored.get(account) ?? defaultProfile;
}

export async function readProfile(db: Db, account: string): Promise<AccountProfile> {
  return (await readProfiles(db, [account]))(account);
}

export async function saveProfile(
  db: Db,
  account: string,
  { revision, ...profile }: AccountProfile,
): Promise<void> {
  const row = { settings: JSON.stringify(profile), revision };
  await db
    .insertInto("accountProfiles")
    .values({ account, ...row })
    .onConflict((conflict) => conflict.column("account").doUpdateSet(row))
    .execute();
}
