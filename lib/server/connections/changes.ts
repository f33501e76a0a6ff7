import { beginBackfill } from "@/lib/db/activity/backfill";
import {
  accountsOf,
  saveConnection,
  updateAccounts,
  type ConnectionRow,
} from "@/lib/db/connections/connections";
import { inTransaction } from "@/lib/db/engine/database";
import {
  hostRoot,
  secretFields,
  type AccountChange,
  type Connection,
  type ConnectionChange,
  type ConnectionSettings,
} from "@/lib/model/connections/connection";
import { invalid, problem } from "@/lib/model/problem";
import {
  CONNECTIONS_LOCK,
  flagOf,
  decryptedRow,
  encryptedRow,
  withoutSecrets,
} from "@/lib/server/core/accounts/stored-connection";
import type { Context } from "@/lib/server/core/context";
import type { SecretCipher } from "@/lib/server/core/secret-cipher";
import { scheduleSync, stopSync } from "@/lib/server/core/sync/schedule";
import { describeConnection, disconnect, existingConnection } from "./connections";
import { scheduleDiscovery } from "./discovery";
import {
  checkSecondStepWorks,
  refuseIfSecondStepUses,
  secondStepAccountOf,
  usedBySecondStep,
} from "./second-step-guard";

function refuseIfFromEnvironment({ fromEnvironment }: ConnectionRow): void {
  if (!fromEnvironment) return;
  throw problem(
    409,
    "This connection comes from the environment. Change it there, and restart Parapet.",
  );
}

/** A stored secret never goes to a new address, or whoever may edit one could have it sent to them. */
export function withChange(
  cipher: SecretCipher,
  row: ConnectionRow,
  change: ConnectionChange,
): ConnectionSettings {
  const { accessId, accessPassword, apiKey } = change;
  // With all three given, the old ones need not be readable, as after the secret was lost.
  if (accessId && accessPassword && apiKey) {
    const moved = change.url !== undefined && hostRoot(change.url) !== row.url;
    return {
      ...withoutSecrets(row),
      ...(moved && { overrides: {} }),
      ...change,
      accessId,
      accessPassword,
      apiKey,
    };
  }
  if (change.url !== undefined && hostRoot(change.url) !== row.url) {
    const missing = secretFields.find((field) => change[field] === undefined) ?? "url";
    throw invalid(missing, "must be entered again when the address changes");
  }
  return { ...decryptedRow(cipher, row), ...change };
}

export async function editConnection(
  context: Context,
  id: string,
  change: ConnectionChange,
): Promise<Connection> {
  const { db, cipher, now, note, resources } = context;
  const before = await existingConnection(db, id);
  const { accessId, accessPassword, apiKey, ...after } = change;
  const { name, url, dialect, endpointPath } = before;
  const replaced = secretFields.filter((field) => change[field] !== undefined);
  await note({ details: { before: { name, url, dialect, endpointPath }, after, replaced } });
  refuseIfFromEnvironment(before);
  const affectsCalls = Object.keys(change).some((field) => field !== "name");
  const checked = affectsCalls ? await secondStepAccountOf(db, { connection: id }) : undefined;
  if (checked && hostRoot(change.url ?? url) !== url) throw usedBySecondStep(checked);
  if (checked) await checkSecondStepWorks(context, checked, withChange(cipher, before, change));
  return inTransaction(db, CONNECTIONS_LOCK, async (trx) => {
    const stored = await existingConnection(trx, id);
    const guarded = affectsCalls && (await secondStepAccountOf(trx, { connection: id }));
    if (guarded && (guarded.id !== checked?.id || stored.sealedSecrets !== before.sealedSecrets))
      throw problem(409, "This connection or the second step has just changed. Try again.");
    const row = encryptedRow(cipher, withChange(cipher, stored, change), {
      ...stored,
      changedAt: now(),
    });
    await saveConnection(trx, row);
    await updateAccounts(trx, [row.accountId], { name: row.name });
    if (affectsCalls) {
      const accounts = (await accountsOf(trx, id)).map((account) => account.id);
      await scheduleSync(trx, accounts, now(), resources);
      await scheduleDiscovery(trx, id, now());
    }
    return describeConnection(trx, row);
  });
}

export async function removeConnection(context: Context, id: string): Promise<Connection> {
  const { db, note } = context;
  const row = await existingConnection(db, id);
  const removed = await describeConnection(db, row);
  await note({
    details: { name: row.name, accountId: row.accountId, accounts: removed.accounts.length },
  });
  refuseIfFromEnvironment(row);
  await inTransaction(db, CONNECTIONS_LOCK, async (trx) => {
    await refuseIfSecondStepUses(trx, { connection: id });
    await disconnect(context, trx, id);
  });
  return removed;
}

export async function editAccount(
  { db, now, note, resources }: Context,
  { id, accountId }: { id: string; accountId: string },
  change: AccountChange,
): Promise<Connection> {
  await note({ account: accountId, target: accountId, details: { after: change } });
  return inTransaction(db, CONNECTIONS_LOCK, async (trx) => {
    const row = await existingConnection(trx, id);
    const account = (await accountsOf(trx, id)).find((one) => one.id === accountId);
    if (!account) throw problem(404, "This connection has no such account.");
    const { mfaResourceId = account.mfaResourceId } = change;
    if (accountId === row.accountId && mfaResourceId !== account.mfaResourceId)
      refuseIfFromEnvironment(row);
    if (change.enabled === false || mfaResourceId !== account.mfaResourceId)
      await refuseIfSecondStepUses(trx, { account: accountId });
    const switched = (field: "enabled" | "incidents" | "endpoint"): 0 | 1 =>
      flagOf(change[field] ?? account[field] === 1);
    const switches = {
      enabled: switched("enabled"),
      incidents: switched("incidents"),
      endpoint: switched("endpoint"),
    };
    await updateAccounts(trx, [accountId], { ...switches, mfaResourceId });
    if (switches.enabled > account.enabled || switches.incidents > account.incidents)
      await beginBackfill(trx, [accountId], now());
    if (
      switches.enabled !== account.enabled ||
      switches.incidents !== account.incidents ||
      switches.endpoint !== account.endpoint
    ) {
      // A job that is no longer wanted ends as soon as it runs.
      await stopSync(trx, [accountId], resources);
      await scheduleSync(trx, [accountId], now(), resources);
    }
    return describeConnection(trx, row);
  });
}

export async function findAccountsNow({ db, now }: Context, id: string): Promise<Connection> {
  const row = await existingConnection(db, id);
  await scheduleDiscovery(db, id, now());
  return describeConnection(db, row);
}
