import type { RawBuilder } from "kysely";
import { sql } from "kysely";

export function helpdesk(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table "mfaAttempts" (
      id ${text} primary key,
      account ${text} not null,
      username ${text} not null,
      "userKey" ${text} not null,
      method ${text} not null,
      "by" ${text} not null,
      at bigint not null,
      state ${text} not null,
      verdict ${text} not null,
      "transactionId" ${text},
      "expiresAt" bigint,
      "referenceDigest" ${text},
      "referenceAccepted" integer not null,
      "wrongReferences" integer not null
    )`,
    sql`create index "mfaAttemptsByUser" on "mfaAttempts" (account, "userKey", at)`,
    sql`create index "mfaAttemptsByTransaction" on "mfaAttempts" ("transactionId")`,
    sql`create table grants (
      account ${text} not null,
      id ${text} primary key,
      username ${text} not null,
      "userKey" ${text} not null,
      email ${text},
      hours integer not null,
      reason ${text} not null,
      "identityCheck" ${text} not null,
      "by" ${text} not null,
      "byKey" ${text} not null,
      at bigint not null,
      warnings ${text} not null,
      state ${text} not null,
      tries integer not null,
      deadline bigint,
      until bigint,
      note ${text},
      "sealedCodes" ${text},
      "linkDigest" ${text} unique,
      "searchText" ${text} not null
    )`,
    sql`create index "grantsByUser" on grants (account, "userKey", at)`,
  ];
}
