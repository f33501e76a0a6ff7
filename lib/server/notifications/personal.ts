// What one person is told: their notices, and the count in the title of their tab.
import type { getAttention, listNotices } from "@/lib/api/notifications/notifications";
import type { ResponseOf } from "@/lib/api/route";
import { countOpenCritical, countWaitingFor } from "@/lib/db/notifications/notice-sources";
import { noticesFor } from "@/lib/db/notifications/notices";
import { readAutomation } from "@/lib/db/rules/automation";
import { noticeEvent, noticeKinds, summaryOf } from "@/lib/model/notifications/notice";
import { can } from "@/lib/model/people/people";
import { DAY, toIso } from "@/lib/model/time/time";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { pendingChanges } from "@/lib/server/people/changes";

const MAX_ITEMS = 50;

export async function ownNotices(
  { db, actor, now }: Context,
  after?: string,
): Promise<ResponseOf<typeof listNotices>> {
  const events = noticeEvent.options.filter((event) => can(actor, noticeKinds[event].permission));
  const from = Math.max(now() - DAY, after === undefined ? 0 : Date.parse(after));
  const notices = await noticesFor(
    db,
    { accounts: actor.scope, events, person: actor.email },
    from,
  );
  return {
    items: notices.slice(-MAX_ITEMS).reverse(),
    total: notices.length,
    summary: summaryOf(notices),
    through: notices.at(-1)?.timestamp ?? toIso(from),
  };
}

export async function attentionOf(context: Context): Promise<ResponseOf<typeof getAttention>> {
  const { db, actor } = context;
  const { scope } = await reachableAccounts(db, actor.scope);
  const operations = can(actor, "operations:approve")
    ? await countWaitingFor(db, actor.scope, actor.email)
    : 0;
  const changes = can(actor, "people:manage") ? await pendingChanges(context) : [];
  return {
    criticalIncidents: can(actor, "incidents:read") ? await countOpenCritical(db, scope) : 0,
    waitingRequests: operations + changes.filter((one) => one.requestedBy !== actor.email).length,
    rulesPaused: can(actor, "rules:read") && (await readAutomation(db)).paused,
  };
}
