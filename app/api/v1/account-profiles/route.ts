import { applyTargets, listAccountProfiles } from "@/lib/api/accounts";
import { setTargets } from "@/lib/server/accounts/changes";
import { listProfiles } from "@/lib/server/accounts/reads";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(listAccountProfiles, async (context) => ({
  items: await listProfiles(context),
}));

export const PATCH = handle(applyTargets, async (context, { body }) => ({
  changed: await setTargets(context, body.accounts, body.targets),
}));
