import { sql, type RawBuilder } from "kysely";

export function overview(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table visits (
      person ${text} primary key,
      "seenAt" bigint not null,
      "previousAt" bigint
    )`,
    sql`create table "shiftNotes" (
      id ${text} primary key,
      account ${text} not null,
      accounts ${text} not null,
      text ${text} not null,
      author ${text} not null,
      "writtenAt" bigint not null
    )`,
    sql`create index "shiftNotesByTime" on "shiftNotes" ("writtenAt", id)`,
    sql`create table "shiftNoteAccounts" (
      id ${text} not null,
      account ${text} not null,
      primary key (id, account)
    )`,
    sql`create index "incidentsByClosing" on incidents ("closedAt", "closedByKey", account)
      where "closedAt" is not null`,
    sql`create index "clocksAcknowledgedLate" on "incidentClocks" ("acknowledgeMissedAt")
      where "acknowledgeMissedAt" is not null`,
    sql`create index "clocksClosedLate" on "incidentClocks" ("closeMissedAt")
      where "closeMissedAt" is not null`,
    sql`create index "arrivalsByTime" on "watchlistArrivals" (at)`,
  ];
}
