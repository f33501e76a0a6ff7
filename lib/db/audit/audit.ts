import { sql } from "kysely";
import {
  addressColumns,
  fromJson,
  insertedValues,
  keyOf,
  withinScope,
} from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { listSource } from "@/lib/db/lists/source";
import { auditRecord, type AuditRecord } from "@/lib/model/audit/audit";
import { eventLabel, reasonIn } from "@/lib/model/audit/audit-labels";
import { auditList } from "@/lib/model/audit/audit-list";
import { searchText } from "@/lib/model/search/fold";
import { toIso } from "@/lib/model/time/time";

/** The reason is read from the details. */
export type AuditEntry = Omit<AuditRecord, "reason" | "token"> & {
  token?: AuditRecord["token"] | undefined;
};

/** Called twice per record: with the outcome `unknown` before the work, then with the real outcome. */
export async function saveAuditRecord(db: Db, record: AuditEntry): Promise<void> {
  const { timestamp, account, actor, event, target, address, details, token } = record;
  const values = Object.values(details).map((one) =>
    typeof one === "string" ? one : JSON.stringify(one),
  );
  const row = {
    id: record.id,
    at: Date.parse(timestamp),
    account: account ?? "",
    actor,
    actorKey: keyOf(actor),
    via: record.via,
    tokenId: token?.id ?? null,
    tokenName: token?.name ?? null,
    address,
    ...addressColumns(address),
    event,
    eventKey: keyOf(event),
    target,
    targetKey: keyOf(target),
    outcome: record.outcome,
    details: JSON.stringify(details),
    searchText: searchText([
      actor,
      event,
      eventLabel(event),
      account,
      target,
      address,
      token?.name ?? null,
      token?.id ?? null,
      ...values,
    ]),
  };
  await db
    .insertInto("audit")
    .values(row)
    .onConflict((conflict) =>
      conflict.column("id").doUpdateSet(insertedValues(row)).where("audit.outcome", "=", "unknown"),
    )
    .execute();
}

export const auditSource = listSource({
  list: auditList,
  table: "audit",
  fields: {
    actor: { column: "actorKey", label: "actor" },
    event: { column: "eventKey", label: "event" },
    via: { column: "via" },
    address: { column: "addressKey", label: "address", order: "addressOrder" },
    id: { column: "id" },
    target: { column: "targetKey" },
    outcome: { column: "outcome" },
    after: { column: "at" },
    before: { column: "at" },
  },
  sorts: { timestamp: [["at", "number"]] },
  // A connection's records name an account, but concern the whole installation.
  visible: ({ scope, only }) =>
    sql`${withinScope(scope)} and ${withinScope(only === undefined ? "all" : [only])}
      and ${scope === "all" ? sql`true` : sql`event not like 'connection.%'`}`,
  toItems: (rows) =>
    rows.map((row): AuditRecord => {
      const details = fromJson(auditRecord.shape.details, row.details);
      return {
        id: row.id,
        timestamp: toIso(row.at),
        actor: row.actor,
        via: row.via,
        token: row.tokenId === null ? null : { id: row.tokenId, name: row.tokenName ?? "" },
        address: row.address,
        event: row.event,
        account: row.account || null,
        target: row.target,
        outcome: row.outcome,
        reason: reasonIn(details),
        details,
      };
    }),
});
