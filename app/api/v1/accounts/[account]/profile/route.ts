import { editAccountProfile, getAccountProfile } from "@/lib/api/accounts";
import { editProfile } from "@/lib/server/accounts/changes";
import { describeProfile } from "@/lib/server/accounts/reads";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(getAccountProfile, (context, { params }) =>
  describeProfile(context, params.account),
);

export const PATCH = handle(editAccountProfile, (context, { params, body }) =>
  editProfile(context, params.account, body),
);
