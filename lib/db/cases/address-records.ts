import { sql } from "kysely";
import type { Db } from "@/lib/db/engine/database";
import { incidentList } from "@/lib/model/incidents/incident-list";
import type { RecordKey } from "@/lib/model/lists/list";

interface Row {
  id: string;
  raw: string;
}

/** The vendor's records of those incidents of a case that have any address. */
export async function recordsWithAddresses(db: Db, { account, id }: RecordKey): Promise<Row[]> {
  // The cross join keeps SQLite from starting at the larger table.
  const { rows } = await sql<Row>`
    select record.id, record.raw from "caseIncidents" as member cross join "mirrorRecords" as record
    where member.account = ${account} and member."caseId" = ${id}
      and record.account = member.account and record.resource = ${incidentList.name}
      and record.id = member.id
      and exists (select 1 from "incidentTerms" as term
        where term.account = member.account and term.id = member.id and term.field = 'address')
    order by record.id`.execute(db);
  return rows;
}
