import { inBatches, keyOf } from "./columns";
import type { Db } from "./engines";

/** Maps each of these host names to its device's id, if exactly one device in the account has it. */
export async function deviceIdsByName(
  db: Db,
  account: string,
  hostNames: readonly string[],
): Promise<Map<string, string>> {
  const keys = new Map(hostNames.map((name) => [name, keyOf(name)]));
  const idsByKey = new Map<string, string>();
  for (const batch of inBatches([...new Set(keys.values())])) {
    const rows = await db
      .selectFrom("devices")
      .select(({ fn }) => ["hostKey", fn.min<string>("id").as("id")])
      .where("account", "=", account)
      .where("hostKey", "in", batch)
      .groupBy("hostKey")
      .having(({ fn }) => fn.countAll(), "=", 1)
      .execute();
    for (const { hostKey, id } of rows) idsByKey.set(hostKey, id);
  }
  return new Map(
    [...keys].flatMap(([name, key]) => {
      const id = idsByKey.get(key);
      return id === undefined ? [] : [[name, id] as const];
    }),
  );
}
