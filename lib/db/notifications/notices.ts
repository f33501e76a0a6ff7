import { fromJson, inBatches, insertedValues, withinScope } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import type { Notice, NoticeEvent, NoticeSubject } from "@/lib/model/notifications/notice";
import { accountScope, covers, soleAccount, type AccountScope } from "@/lib/model/people/people";
import { toIso } from "@/lib/model/time/time";

export type NewNotice = Omit<Notice, "timestamp" | "subject" | "addressed"> & {
  key: string;
  /** Its account follows from `accounts`. */
  subject: Omit<NoticeSubject, "account">;
  causedBy?: string;
  inCase?: boolean;
  /** The id of a destination, or a person's address. */
  addressee?: string;
};
export type WatchedAccount = Tables["watchedAccounts"];

/** The time of the latest notice, but no earlier than `min`. */
export async function noticeTime(db: Db, min: number): Promise<number> {
  const latest = await db
    .selectFrom("notices")
    .select(({ fn }) => fn.max<number | null>("at").as("at"))
    .executeTakeFirstOrThrow();
  return Math.max(min, latest.at ?? 0);
}

/** Skips those whose key is known. Call it under a lock, so that times follow the order of commits. */
export async function insertNotices(
  trx: Transaction,
  notices: NewNotice[],
  now: number,
): Promise<void> {
  const start = await noticeTime(trx, now);
  const rows = notices.map(({ accounts, subject, inCase, ...notice }, index) => ({
    causedBy: null,
    ticket: null,
    addressee: null,
    ...notice,
    inCase: inCase ? (1 as const) : (0 as const),
    subjectType: subject.type,
    subjectId: subject.id,
    at: start + 1 + index,
    account: soleAccount(accounts) ?? "",
    scope: JSON.stringify(accounts),
  }));
  for (const batch of inBatches(rows)) {
    await trx
      .insertInto("notices")
      .values(batch)
      .onConflict((conflict) => conflict.column("key").doNothing())
      .execute();
  }
}

export async function deleteNoticesBefore(db: Db, time: number): Promise<void> {
  await db.deleteFrom("notices").where("at", "<", time).execute();
}

export interface Audience {
  accounts: AccountScope;
  events: readonly NoticeEvent[];
  person?: string;
  destination?: string;
}

/** Oldest first. A notice that spans accounts is only for an audience that has them all. */
export async function noticesFor(
  db: Db,
  { accounts, events, person, destination }: Audience,
  after: number,
  through: number = Number.MAX_SAFE_INTEGER,
): Promise<Notice[]> {
  if (events.length === 0) return [];
  const rows = await db
    .selectFrom("notices")
    .selectAll()
    .where("at", ">", after)
    .where("at", "<=", through)
    .where((where) =>
      where.or([
        where("addressee", "is", null).and("event", "in", events),
        where("addressee", "=", person ?? destination ?? ""),
      ]),
    )
    .$if(events.includes("caseOpened"), (query) => query.where("inCase", "=", 0))
    .where(withinScope(accounts === "all" ? "all" : [...accounts, ""]))
    .orderBy("at")
    .execute();
  return rows
    .filter(({ causedBy }) => causedBy !== person)
    .map(
      ({
        key,
        at,
        account,
        scope,
        causedBy,
        subjectType,
        subjectId,
        inCase,
        ticket,
        addressee,
        ...words
      }) => ({
        ...words,
        ...(ticket !== null && { ticket }),
        ...(addressee !== null && { addressed: true as const }),
        subject: { type: subjectType, account: account || null, id: subjectId },
        timestamp: toIso(at),
        accounts: fromJson(accountScope, scope),
      }),
    )
    .filter((notice) => covers(accounts, notice.accounts));
}

export function watchedAccounts(db: Db): Promise<WatchedAccount[]> {
  return db.selectFrom("watchedAccounts").selectAll().execute();
}

export async function saveWatchedAccounts(
  db: Db,
  changed: WatchedAccount[],
  gone: string[],
): Promise<void> {
  for (const batch of inBatches(changed)) {
    await db
      .insertInto("watchedAccounts")
      .values(batch)
      .onConflict((conflict) =>
        conflict.column("account").doUpdateSet(insertedValues(batch[0] ?? {})),
      )
      .execute();
  }
  for (const batch of inBatches(gone))
    await db.deleteFrom("watchedAccounts").where("account", "in", batch).execute();
}
