import { randomUUID } from "node:crypto";
import { beginBackfill } from "@/lib/db/activity/backfill";
import {
  accountsIn,
  accountsOf,
  connectionRows,
  deleteConnection,
  saveAccounts,
  saveConnection,
  type ConnectionRow,
} from "@/lib/db/connections/connections";
import { inTransaction, type Db, type Transaction } from "@/lib/db/engine/database";
import type { Connection, ConnectionSettings } from "@/lib/model/connections/connection";
import { invalid, problem } from "@/lib/model/problem";
import {
  CONNECTIONS_LOCK,
  describedRow,
  flagOf,
  newAccount,
  encryptedRow,
} from "@/lib/server/core/accounts/stored-connection";
import type { Services } from "@/lib/server/core/services";
import { scheduleRetention } from "@/lib/server/core/sync/retention";
import { scheduleSync, stopSync } from "@/lib/server/core/sync/schedule";
import { scheduleDiscovery } from "./discovery";
import { refuseIfSecondStepUses } from "./second-step-guard";

const ENVIRONMENT = "environment";

export async function describeConnection(db: Db, row: ConnectionRow): Promise<Connection> {
  return describedRow(row, await accountsOf(db, row.id));
}

export async function allConnections({ db }: Services): Promise<Connection[]> {
  return Promise.all((await connectionRows(db)).map((row) => describeConnection(db, row)));
}

export async function existingConnection(db: Db, id: string): Promise<ConnectionRow> {
  const [row] = await connectionRows(db, id);
  if (!row) throw problem(404, "There is no such connection.");
  return row;
}

/** A direct connection takes the account over from a provider's connection. */
async function store(
  trx: Transaction,
  row: ConnectionRow,
  settings: ConnectionSettings,
): Promise<void> {
  const [known] = await accountsIn(trx, [row.accountId]);
  const kept = known?.connectionId === row.id ? known : newAccount(row.accountId);
  const incidents = flagOf(settings.incidents ?? kept.incidents === 1);
  if (kept !== known || incidents > kept.incidents)
    await beginBackfill(trx, [row.accountId], row.changedAt);
  await saveConnection(trx, row);
  await saveAccounts(trx, [
    {
      ...kept,
      name: row.name,
      connectionId: row.id,
      mfaResourceId: settings.mfaResourceId ?? null,
      incidents,
      endpoint: flagOf(settings.endpoint ?? kept.endpoint === 1),
    },
  ]);
}

async function startWork(
  { now, resources }: Services,
  trx: Transaction,
  row: ConnectionRow,
): Promise<void> {
  await scheduleSync(trx, [row.accountId], now(), resources);
  await scheduleDiscovery(trx, row.id, now());
  await scheduleRetention(trx, now());
}

export async function connect(
  services: Services,
  settings: ConnectionSettings,
): Promise<Connection> {
  const { db, cipher, now } = services;
  const row = encryptedRow(cipher, settings, {
    id: randomUUID(),
    fromEnvironment: 0,
    changedAt: now(),
    provider: 0,
  });
  await inTransaction(db, CONNECTIONS_LOCK, async (trx) => {
    if ((await connectionRows(trx)).some(({ accountId }) => accountId === row.accountId)) {
      throw problem(409, `The account ${row.accountId} is connected already.`, {
        field: "accountId",
      });
    }
    await refuseIfSecondStepUses(trx, { account: row.accountId });
    await store(trx, row, settings);
    await startWork(services, trx, row);
  });
  return describeConnection(db, row);
}

/** Its accounts' data is kept, hidden, in case they are connected again. */
export async function disconnect(
  { resources }: Services,
  trx: Transaction,
  id: string,
): Promise<void> {
  const accounts = (await accountsOf(trx, id)).map((account) => account.id);
  await deleteConnection(trx, id);
  await stopSync(trx, accounts, resources);
}

/**
 * At start-up: updates the stored connections from the environment, which may name one or none, and
 * schedules a full read of each connection's own account. Managed accounts keep their schedules.
 */
export async function resumeConnections(services: Services): Promise<void> {
  const { db, cipher, now, settings } = services;
  const { connection } = settings;
  await inTransaction(db, CONNECTIONS_LOCK, async (trx) => {
    const rows = await connectionRows(trx);
    const same = rows.find(({ accountId }) => accountId === connection?.accountId);
    if (same && !same.fromEnvironment) {
      throw invalid("PARAPET_ACCOUNT_ID", `is connected already, as "${same.name}"`);
    }
    if (!same) await disconnect(services, trx, ENVIRONMENT);
    if (connection) {
      const row = {
        id: ENVIRONMENT,
        fromEnvironment: 1,
        changedAt: now(),
        provider: same?.provider ?? 0,
      } as const;
      await store(trx, encryptedRow(cipher, connection, row), connection);
    }
    for (const row of await connectionRows(trx)) await startWork(services, trx, row);
  });
}
