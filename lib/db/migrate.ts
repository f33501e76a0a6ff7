import { sql } from "kysely";
import { problem } from "@/lib/model/problem";
import { inTransaction, textType, type Db } from "./engines";
import { foundation } from "./migrations/0001-foundation";
import { incidentMirror } from "./migrations/0002-incident-mirror";
import { response } from "./migrations/0003-response";
import { devices } from "./migrations/0004-devices";
import { scans } from "./migrations/0005-scans";
import { posture } from "./migrations/0006-posture";
import { helpdesk } from "./migrations/0007-helpdesk";

/** Forward only. Add to the end, and never edit one that has been released. */
const migrations = {
  "0001-foundation": foundation,
  "0002-incident-mirror": incidentMirror,
  "0003-response": response,
  "0004-devices": devices,
  "0005-scans": scans,
  "0006-posture": posture,
  "0007-helpdesk": helpdesk,
};

/** All or nothing, and once, however many processes start together. */
export async function migrate(db: Db, now: number): Promise<void> {
  await inTransaction(db, "migrations", async (trx) => {
    const text = textType(trx);
    await sql`create table if not exists migrations (
      name ${text} primary key,
      "appliedAt" bigint not null
    )`.execute(trx);

    const rows = await trx.selectFrom("migrations").select("name").execute();
    const applied = rows.map(({ name }) => name);
    const foreign = applied.find((name) => !Object.hasOwn(migrations, name));
    if (foreign !== undefined) {
      const advice = "Upgrade Parapet; the database was left as it is.";
      throw problem(503, `The database is from a newer release (it has "${foreign}"). ${advice}`);
    }

    for (const [name, statements] of Object.entries(migrations)) {
      if (applied.includes(name)) continue;
      for (const statement of statements(text)) await statement.execute(trx);
      await trx.insertInto("migrations").values({ name, appliedAt: now }).execute();
    }
  });
}
