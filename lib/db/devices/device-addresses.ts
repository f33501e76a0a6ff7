import { z } from "zod";
import { fromJson, readInBatches, withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { AccountScope } from "@/lib/model/people/people";

const named = z.object({ hostName: z.string() });

/** The devices that have one of these addresses, which must be in their canonical spelling. */
export async function devicesAt(
  db: Db,
  scope: AccountScope,
  addresses: readonly string[],
): Promise<{ account: string; address: string; hostName: string }[]> {
  const rows = await readInBatches(addresses, (batch) =>
    db
      .selectFrom("devices")
      .select(["account", "addressKey as address", "item"])
      .where(withinScope(scope))
      .where("addressKey", "in", batch),
  );
  return rows.map(({ item, ...row }) => ({ ...row, ...fromJson(named, item) }));
}
