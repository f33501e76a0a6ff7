import { rowsOf, inSnapshot } from "@/lib/db/backup/rows";
import { schemaAfter } from "@/lib/db/backup/schema";
import type { Db } from "@/lib/db/engine/database";
import { appliedMigrations } from "@/lib/db/migrate";

/** Every row of every table, as sorted lines of JSON, which are alike on both engines. */
export function storedRows(db: Db) {
  return inSnapshot(db, async (snapshot) => {
    const found: Record<string, string[]> = {};
    for (const table of (await schemaAfter(await appliedMigrations(snapshot))).tables) {
      const lines: string[] = [];
      for await (const rows of rowsOf(snapshot, table))
        lines.push(...rows.map((row) => JSON.stringify(row)));
      found[table.name] = lines.sort();
    }
    return found;
  });
}
