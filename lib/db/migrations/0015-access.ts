import { sql, type RawBuilder } from "kysely";

export function access(): RawBuilder<unknown>[] {
  return [
    sql`alter table credentials add column "suspendedAt" bigint`,
    sql`alter table "watchedAccounts" add column "restoredAt" bigint`,
  ];
}
