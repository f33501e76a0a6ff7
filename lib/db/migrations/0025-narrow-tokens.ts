import { sql, type RawBuilder } from "kysely";

/** A token from before has no limit of its own, and an audit record from before names no token. */
export function narrowTokens(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`alter table credentials add column "readOnly" integer not null default 0`,
    sql`alter table credentials add column scope ${text} not null default '"all"'`,
    sql`alter table audit add column "tokenId" ${text}`,
    sql`alter table audit add column "tokenName" ${text}`,
  ];
}
