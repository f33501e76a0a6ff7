import { accountsIn } from "@/lib/db/connections/connections";
import { inTransaction, type Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { deleteNoticesBefore, insertNotices } from "@/lib/db/notifications/notices";
import { storedWebhooks } from "@/lib/db/notifications/webhooks";
import { soleAccount, type AccountScope } from "@/lib/model/people/people";
import { counted, shortened } from "@/lib/model/text/words";
import { DAY } from "@/lib/model/time/time";
import { DELIVERY_JOB, NOTICES_LOCK } from "./queue";
import type { NoticeDraft } from "./notice-draft";

const KEPT_FOR = 28 * DAY;

/** Stores the notices that are not known yet, and has them delivered. */
export async function announce(
  trx: Transaction,
  drafts: NoticeDraft[],
  now: number,
): Promise<void> {
  if (drafts.length === 0) return;
  const names = new Map((await accountsIn(trx, "all")).map(({ id, name }) => [id, name]));
  const named = (scope: AccountScope): string => {
    if (scope === "all") return "All accounts";
    const only = soleAccount(scope);
    return only === null ? counted(scope.length, "account") : (names.get(only) ?? only);
  };
  const notices = drafts.map((draft) => ({
    ...draft,
    accountNames: shortened(named(draft.accounts), 100),
    title: shortened(draft.title, 160),
    text: shortened(draft.text, 400),
  }));
  await inTransaction(trx, NOTICES_LOCK, async () => {
    await deleteNoticesBefore(trx, now - KEPT_FOR);
    await insertNotices(trx, notices, now);
    for (const { id } of await storedWebhooks(trx))
      await scheduleJob(trx, { kind: DELIVERY_JOB, subject: id }, now);
  });
}
