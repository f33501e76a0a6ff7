import { sql, type RawBuilder } from "kysely";

export function snapshots(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table snapshots (
      account ${text} not null,
      day ${text} not null,
      "takenAt" bigint not null,
      incidents ${text} not null,
      devices integer,
      protected integer,
      encryptable integer,
      encrypted integer,
      "riskCritical" integer,
      "riskHigh" integer,
      "riskMedium" integer,
      "riskNone" integer,
      patches ${text},
      licences ${text},
      primary key (account, day)
    )`,
    // Partial, so that only a query that repeats the condition takes them, and no list changes its plan.
    sql`create index "eventsInPeriod" on events (account, "timeKey") where "timeKey" > 0`,
    sql`create index "targetsInPeriod" on "operationTargets" (account, "sentAt") where "sentAt" > 0`,
  ];
}
