import type { AccountContacts, ProfileDetail, ProfileSummary } from "@/lib/api/accounts";
import { readProfile, readProfiles } from "@/lib/db/accounts/profiles";
import { protectedSearchError } from "@/lib/model/accounts/protected-search";
import { noSuchAccount, reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { pendingChanges } from "@/lib/server/people/changes";

/** Each once, in order. Throws unless the person reaches them all. */
export async function checkedAccounts(
  { db, actor }: Context,
  wanted: readonly string[],
): Promise<string[]> {
  const { accounts } = await reachableAccounts(db, actor.scope);
  const reached = new Set(accounts.map(({ id }) => id));
  const stranger = wanted.find((account) => !reached.has(account));
  if (stranger !== undefined) throw noSuchAccount(stranger);
  return [...new Set(wanted)].sort();
}

export async function describeProfile(context: Context, account: string): Promise<ProfileDetail> {
  const profile = await readProfile(context.db, account);
  const [pending = null] = (await pendingChanges(context)).flatMap(({ change, ...request }) =>
    change.kind === "protectedDevices" && change.account === account
      ? { ...request, to: change.to }
      : [],
  );
  return {
    ...profile,
    protectedDevicesError: protectedSearchError(profile.protectedDevices, context.now()),
    pendingProtectedDevices: pending,
  };
}

export async function listProfiles({ db, actor, now }: Context): Promise<ProfileSummary[]> {
  const { accounts, scope } = await reachableAccounts(db, actor.scope);
  const profileOf = await readProfiles(db, scope);
  return accounts.map(({ id: account, name }) => {
    const profile = profileOf(account);
    const protectedDevicesError = protectedSearchError(profile.protectedDevices, now());
    return { ...profile, account, name, protectedDevicesError };
  });
}

export async function contactsOf(
  context: Context,
  wanted: readonly string[],
): Promise<AccountContacts[]> {
  const accounts = await checkedAccounts(context, wanted);
  const profileOf = await readProfiles(context.db, accounts);
  return accounts.map((account) => {
    const { contacts, notes, timeZone, protectedDevices } = profileOf(account);
    const protectedDevicesError = protectedSearchError(protectedDevices, context.now());
    return { account, contacts, notes, timeZone, protectedDevicesError };
  });
}
