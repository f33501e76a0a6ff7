import { getUserActivity } from "@/lib/api/mfa/mfa";
import { handle } from "@/lib/server/core/http/handle";
import { activityOf } from "@/lib/server/mfa/activity";

export const GET = handle(getUserActivity, (context, { params, query }) =>
  activityOf(context, params.account, query),
);
