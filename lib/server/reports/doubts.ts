// Why a report might be the wrong one to send. It then needs a decision of its own.
import { logState } from "@/lib/db/activity/activity";
import { accountsIn } from "@/lib/db/connections/connections";
import { contentOf, reportsForPeriod, toReport, type ReportRow } from "@/lib/db/reports/reports";
import { isDeletable } from "@/lib/model/reports/customer-report";
import { fold } from "@/lib/model/search/fold";
import { present } from "@/lib/model/text/words";
import type { ActorContext } from "@/lib/server/core/context";

export const MAY_HAVE_ARRIVED = "It may have arrived already.";
export const OTHER_SENT = "Another report for this period has been sent.";
const SENT_SINCE_BACKUP =
  "It is from a restored backup, and may have been sent after that was made.";
const NEWER = "A newer report for this period has been made.";

/** With a space on each side of every word, so that `includes` finds only whole ones. */
const wordsOf = (text: string): string =>
  ` ${(fold(text).match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;

/**
 * A case's title and an acceptance's reason are the only typed words that a customer reads. Accounts
 * that the reviewer does not reach are not compared, or the warning would reveal them.
 */
async function otherAccountIn({ db, actor }: ActorContext, row: ReportRow): Promise<string | null> {
  const content = await contentOf(db, row.id);
  if (!content) return null;
  const { accountName, cases, acceptedRisks } = content.figures;
  const texts = [...cases.map(({ title }) => title), ...acceptedRisks.map(({ reason }) => reason)];
  if (texts.length === 0) return null;
  const typed = texts.map(wordsOf).join("\n");
  const expected = wordsOf(accountName) + wordsOf(content.branding.name ?? "");
  const named = (await accountsIn(db, actor.scope)).find(({ id, name }) => {
    const words = wordsOf(name);
    return (
      id !== row.account &&
      words.trim() !== "" &&
      typed.includes(words) &&
      !expected.includes(words)
    );
  });
  return named?.name ?? null;
}

export async function doubtsAbout(
  context: ActorContext,
  row: ReportRow,
): Promise<{ doubts: string[]; isRepeat: boolean }> {
  const { db } = context;
  const others = (await reportsForPeriod(db, row)).filter(({ id }) => id !== row.id);
  const isOtherSent = others.some(
    (one) => one.delivery === "queued" || !isDeletable(toReport(one)),
  );
  const isFromBackup = row.requestedAt < ((await logState(db)).restoredAt ?? 0);
  const otherAccount = await otherAccountIn(context, row);
  return {
    doubts: present(
      otherAccount !== null &&
        `A case's title or the reason for an accepted risk names another account, ${otherAccount}.`,
      row.delivery === "unknown" && MAY_HAVE_ARRIVED,
      row.delivery === "unsent" && isFromBackup && SENT_SINCE_BACKUP,
      others.some((one) => one.state !== "failed" && one.requestedAt > row.requestedAt) && NEWER,
      isOtherSent && OTHER_SENT,
    ),
    isRepeat: isOtherSent || row.delivery === "unknown",
  };
}
