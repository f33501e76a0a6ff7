import { devicesOfUser } from "@/lib/db/devices/devices";
import type { MfaUser } from "@/lib/db/mfa/attempts";
import type { Device } from "@/lib/model/devices/device";
import { logonsOf, namesUser } from "@/lib/model/investigation/name-matching";
import type { MfaPolicy } from "@/lib/model/mfa/policy";
import { problem } from "@/lib/model/problem";
import type { PublicContext } from "@/lib/server/core/context";
import type { Services } from "@/lib/server/core/services";
import type { Login, MfaClient } from "@/lib/upstream/mfa/client";

export interface NamedUser extends MfaUser {
  email: string | null;
}

export async function mfaOf({ upstreams }: Services, account: string): Promise<MfaClient> {
  const { mfa } = await upstreams.of(account);
  if (mfa) return mfa;
  const remedy = "An admin can add it to the connection, or set PARAPET_MFA_RESOURCE_ID.";
  throw problem(409, `This account has no MFA resource id. ${remedy}`);
}

/** Every attempt begins here, so that limits and history follow the user and not a spelling. */
export async function lookUp(
  context: PublicContext,
  account: string,
  user: Login,
): Promise<MfaPolicy> {
  const policy = await (await mfaOf(context, account)).policy(user);
  // An unknown name is not recorded: it may be a password typed into the wrong field.
  const details = { found: policy.username !== null, originIpAddress: user.originIpAddress };
  await context.note({ target: policy.username, details });
  return policy;
}

export async function existingUser(
  context: PublicContext,
  account: string,
  login: Login,
): Promise<{ user: NamedUser; policy: MfaPolicy }> {
  const policy = await lookUp(context, account, login);
  const { username, email } = policy;
  if (username !== null) return { user: { account, username, email }, policy };
  throw problem(404, "The MFA service knows no user with this name or address.", {
    field: "login",
  });
}

/** The devices on which someone with the user's name is logged on, in whatever domain. */
export function devicesOfName({ db }: Services, user: NamedUser): Promise<Device[]> {
  const names = logonsOf(user).map(({ name }) => name);
  return devicesOfUser(db, user.account, names);
}

export function isLoggedOn(user: NamedUser, device: Device): boolean {
  return namesUser(device.users, logonsOf(user));
}
