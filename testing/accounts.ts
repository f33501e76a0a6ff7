import { editAccountProfile } from "@/lib/api/accounts";
import { parseInput } from "@/lib/model/problem";
import { editProfile } from "@/lib/server/accounts/changes";
import type { Context } from "@/lib/server/core/context";
import { northmill } from "@/simulator/world/accounts";

/** As `PATCH {a}/profile` does it, in Northmill unless told otherwise. */
export async function patchProfile(context: Context, body: object, account = northmill.accountId) {
  return editProfile(context, account, parseInput(editAccountProfile.body, body, "body"));
}
