import { sql, type RawBuilder } from "kysely";

export function branding(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table logos (
      id ${text} primary key,
      format ${text} not null,
      base64 ${text} not null
    )`,
    sql`create table branding (
      id integer primary key,
      name ${text},
      "logoId" ${text} references logos (id)
    )`,
  ];
}
