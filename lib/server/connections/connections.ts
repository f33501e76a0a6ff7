import { randomUUID } from "node:crypto";
import { connectionRows, deleteConnection, saveConnection } from "@/lib/db/connections";
import { inTransaction } from "@/lib/db/engines";
import type { Connection, ConnectionSettings } from "@/lib/model/connection";
import { invalid, problem } from "@/lib/model/problem";
import type { Services } from "@/lib/server/setup/services";
import { scheduleSync } from "@/lib/server/sync/schedule";
import { sealedRow, withoutSecrets } from "./stored";

const LOCK = "connections";

export async function allConnections({ db }: Services): Promise<Connection[]> {
  return (await connectionRows(db)).map(withoutSecrets);
}

export async function connect(
  services: Services,
  connection: ConnectionSettings,
): Promise<Connection> {
  const { db, sealer, now } = services;
  const row = sealedRow(sealer, connection, {
    id: randomUUID(),
    fromEnvironment: 0,
    changedAt: now(),
  });
  await inTransaction(db, LOCK, async (trx) => {
    if ((await connectionRows(trx, row.accountId)).length > 0) {
      throw problem(409, `The account ${row.accountId} is connected already.`, {
        field: "accountId",
      });
    }
    await saveConnection(trx, row);
    await scheduleSync(trx, [row.accountId], now());
  });
  return withoutSecrets(row);
}

/** Makes the stored connections agree with the environment, which may name one or none. */
export async function adoptEnvironment({ db, sealer, now, settings }: Services): Promise<void> {
  const { connection } = settings;
  await inTransaction(db, LOCK, async (trx) => {
    for (const row of await connectionRows(trx)) {
      if (row.fromEnvironment) await deleteConnection(trx, row.id);
      else if (row.accountId === connection?.accountId) {
        throw invalid("PARAPET_ACCOUNT_ID", `is connected already, as "${row.name}"`);
      }
    }
    if (!connection) return;
    const row = { id: "environment", fromEnvironment: 1, changedAt: now() } as const;
    await saveConnection(trx, sealedRow(sealer, connection, row));
  });
}
