import { recordsWithAddresses } from "@/lib/db/cases/address-records";
import { fromJson } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Traffic } from "@/lib/model/cases/traffic";
import type { RecordKey } from "@/lib/model/lists/list";
import { readTraffic } from "@/lib/upstream/incidents/read-traffic";
import { anyObject } from "@/lib/upstream/lenient";
import { requireCase } from "./read-case";

export async function trafficOf(db: Db, key: RecordKey): Promise<Traffic[]> {
  const records = await recordsWithAddresses(db, await requireCase(db, key));
  return records.flatMap(({ id, raw }) => readTraffic(id, fromJson(anyObject, raw)));
}
