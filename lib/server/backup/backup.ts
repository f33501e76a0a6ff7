import { inSnapshot, rowsOf } from "@/lib/db/backup/rows";
import { schemaAfter } from "@/lib/db/backup/schema";
import type { Db } from "@/lib/db/engine/database";
import { appliedMigrations, migrate } from "@/lib/db/migrate";
import { toIso } from "@/lib/model/time/time";
import { SecretCipher } from "@/lib/server/core/secret-cipher";
import type { Settings } from "@/lib/server/core/settings";
import { openStorageWith } from "@/lib/server/core/storage";
import { writeBackup, type Batch } from "./file";

export function secretCheck(secret: string): string {
  return new SecretCipher(secret).keyFor("backup check").toString("hex");
}

/**
 * Returns the number of rows. An older database is not migrated, so this can come before an
 * upgrade.
 */
export async function backUp(settings: Settings, path: string, now: number): Promise<number> {
  const { db, secret } = await openStorageWith(settings, async (opened) => {
    if ((await appliedMigrations(opened)).length === 0) await migrate(opened, now);
  });
  let count = 0;
  async function* batches(snapshot: Db, migrations: string[]): AsyncGenerator<Batch> {
    for (const table of (await schemaAfter(migrations)).tables) {
      for await (const rows of rowsOf(snapshot, table)) {
        count += rows.length;
        yield { table: table.name, columns: table.columns, rows };
      }
    }
  }
  try {
    await inSnapshot(db, async (snapshot) => {
      const migrations = await appliedMigrations(snapshot);
      const header = { createdAt: toIso(now), migrations, secretCheck: secretCheck(secret) };
      await writeBackup(path, header, batches(snapshot, migrations));
    });
    return count;
  } finally {
    await db.destroy();
  }
}
