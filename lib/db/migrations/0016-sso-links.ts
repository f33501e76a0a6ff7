import { sql, type RawBuilder } from "kysely";

export function ssoLinks(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`alter table people add column "ssoIssuer" ${text}`,
    sql`alter table people add column "ssoSubject" ${text}`,
    sql`create unique index "peopleBySso" on people ("ssoIssuer", "ssoSubject")`,
  ];
}
