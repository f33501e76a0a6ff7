import { fromJson, inBatches } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { eventType, securityEvent, type SecurityEvent } from "@/lib/model/events/event";

/** The events that have these upstream ids. Each type is tried, because only the key is indexed. */
export async function eventsNamed(
  db: Db,
  account: string,
  eventIds: readonly string[],
): Promise<SecurityEvent[]> {
  const spellings = new Set(eventIds.flatMap((id) => [id, id.toLowerCase(), id.toUpperCase()]));
  const keys = [...spellings].flatMap((id) => eventType.options.map((type) => `${type}-${id}`));
  const found: SecurityEvent[] = [];
  for (const ids of inBatches(keys)) {
    const query = db.selectFrom("events").select("item").where("account", "=", account);
    const rows = await query.where("id", "in", ids).execute();
    found.push(...rows.map(({ item }) => fromJson(securityEvent, item)));
  }
  return found;
}
