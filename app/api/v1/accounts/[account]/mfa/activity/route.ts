import { getUserActivity } from "@/lib/api/mfa";
import { handle } from "@/lib/server/http/handle";
import { activityOf } from "@/lib/server/mfa/activity";

export const GET = handle(getUserActivity, (context, { params, query }) =>
  activityOf(context, params.account, query),
);
