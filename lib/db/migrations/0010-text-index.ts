import type { RawBuilder } from "kysely";
import { sql } from "kysely";
import type { Engine } from "@/lib/db/engines";

/** On SQLite only: PostgreSQL's trigram index needs an extension that Parapet may not install. */
export function textIndex(_text: RawBuilder<unknown>, engine: Engine): RawBuilder<unknown>[] {
  if (engine !== "sqlite") return [];
  const add = sql`insert into "incidentText" (rowid, "searchText") values (new.rowid, new."searchText");`;
  const drop = sql`insert into "incidentText" ("incidentText", rowid, "searchText")
    values ('delete', old.rowid, old."searchText");`;
  return [
    sql`create virtual table "incidentText" using fts5 (
      "searchText", content = incidents, tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0
    )`,
    sql`insert into "incidentText" ("incidentText") values ('rebuild')`,
    sql`create trigger "incidentAdded" after insert on incidents begin ${add} end`,
    sql`create trigger "incidentDeleted" after delete on incidents begin ${drop} end`,
    sql`create trigger "incidentChanged" after update on incidents
      when old."searchText" <> new."searchText" begin ${drop} ${add} end`,
  ];
}
