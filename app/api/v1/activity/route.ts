import { listActivity } from "@/lib/api/activity";
import { activityFeed } from "@/lib/server/activity/feed";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(listActivity, (context, { query }) => activityFeed(context, query));
