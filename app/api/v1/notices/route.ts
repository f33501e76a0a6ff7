import { listNotices } from "@/lib/api/notifications/notifications";
import { handle } from "@/lib/server/core/http/handle";
import { ownNotices } from "@/lib/server/notifications/personal";

export const GET = handle(listNotices, (context, { query }) => ownNotices(context, query.after));
