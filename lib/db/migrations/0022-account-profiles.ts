import { sql, type RawBuilder } from "kysely";

/** An account without a row has the default profile. */
export function accountProfiles(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table "accountProfiles" (
      account ${text} primary key,
      settings ${text} not null,
      revision integer not null
    )`,
  ];
}
