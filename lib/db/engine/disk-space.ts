// With a full disk the database still answers reads, so only a write can tell.
import { sql } from "kysely";
import { attachmentsOf, inTransaction, type Db } from "./database";

/** Larger than the free space that a failed write can leave in its last pages. */
const PROBE_BYTES = 1024 * 1024;

/** Once a write has failed for lack of space, throws the same error until there is room again. */
export async function checkDiskSpace(db: Db): Promise<void> {
  const { flags } = attachmentsOf(db);
  if (!flags.get("diskWasFull")) return;
  await inTransaction(db, "disk space", async (trx) => {
    await sql`create table "spaceProbe" (filler text)`.execute(trx);
    await sql`insert into "spaceProbe" values (${"x".repeat(PROBE_BYTES)})`.execute(trx);
    await sql`drop table "spaceProbe"`.execute(trx);
  });
  flags.set("diskWasFull", false);
}
