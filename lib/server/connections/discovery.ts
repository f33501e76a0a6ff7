// Every connection is asked whether it manages other accounts. Most do not, and are refused.
import { beginBackfill } from "@/lib/db/activity/backfill";
import {
  accountsIn,
  connectionRows,
  saveAccounts,
  saveConnection,
  updateAccounts,
} from "@/lib/db/connections/connections";
import type { Db } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { isProblem } from "@/lib/model/problem";
import { DAY, HOUR, MINUTE } from "@/lib/model/time/time";
import { CONNECTIONS_LOCK, newAccount } from "@/lib/server/core/accounts/stored-connection";
import type { AccountUpstream } from "@/lib/server/core/accounts/upstreams";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { scheduleSync, stopSync } from "@/lib/server/core/sync/schedule";
import { readLicences } from "@/lib/upstream/endpoint/deployment";
import { refusedWith } from "@/lib/upstream/failure";
import { readManagedAccounts, type ManagedAccount } from "@/lib/upstream/platform";

const DISCOVERY_JOB = "accounts.discover";
const RETRY_AFTER_ERROR = 5 * MINUTE;

export function scheduleDiscovery(db: Db, connectionId: string, now: number): Promise<void> {
  return scheduleJob(db, { kind: DISCOVERY_JOB, subject: connectionId }, now);
}

/** Skips accounts that belong to another connection. Returns those that belong to this one. */
function adopt(
  { now, resources }: Services,
  job: Job,
  children: readonly ManagedAccount[],
): Promise<ManagedAccount[]> {
  return job.write(CONNECTIONS_LOCK, async (trx) => {
    const [row] = await connectionRows(trx, job.subject);
    if (!row || children.length === 0) return [];
    const known = new Map((await accountsIn(trx, "all")).map((one) => [one.id, one]));
    const ours = children.filter(
      ({ id }) => id !== row.accountId && (known.get(id)?.connectionId ?? row.id) === row.id,
    );
    const rows = ours.map(({ id, name }) => ({
      ...(known.get(id) ?? newAccount(id)),
      name,
      connectionId: row.id,
    }));
    await saveAccounts(trx, rows);
    await saveConnection(trx, { ...row, provider: 1 });
    const added = ours.filter(({ id }) => !known.get(id)?.connectionId).map(({ id }) => id);
    await beginBackfill(trx, added, now());
    await scheduleSync(trx, added, now(), resources);
    return ours;
  });
}

/** A provider often has no devices of its own, and must not then show as missing from every total. */
async function lacksEndpointService({ endpoint }: AccountUpstream): Promise<boolean> {
  return readLicences(endpoint).then(
    () => false,
    (error: unknown) => refusedWith(error, 403),
  );
}

async function discover(
  services: Services,
  job: Job,
  own: AccountUpstream,
): Promise<{ found: Set<string>; lastError: string | null }> {
  const found = new Set([own.account.id]);
  const providers = [own.account];
  let lastError: string | null = null;
  for (const { id, name } of providers) {
    try {
      const upstream = await services.upstreams.find(id);
      if (!upstream) continue;
      const { items, complete } = await readManagedAccounts(upstream.transport, id);
      if (!complete) lastError ??= `The vendor did not list all the accounts of ${name}.`;
      const unseen = items.filter((child) => !found.has(child.id));
      for (const child of await adopt(services, job, unseen)) {
        found.add(child.id);
        if (child.isProvider) providers.push({ ...own.account, ...child });
      }
    } catch (error) {
      if (!isProblem(error)) throw error;
      const isNoProvider =
        id === own.account.id && !own.connection.provider && refusedWith(error, 400, 403, 404);
      if (!isNoProvider)
        lastError ??= `The accounts of ${name} could not be listed. ${error.message}`;
    }
  }
  return { found, lastError };
}

async function run(services: Services, job: Job): Promise<number | null> {
  const { db, now, upstreams, resources } = services;
  const [before] = await connectionRows(db, job.subject);
  const own = before && (await upstreams.find(before.accountId));
  if (!own) return null;
  const { found, lastError } = await discover(services, job, own);
  const withoutDevices =
    !own.connection.provider && found.size > 1 && (await lacksEndpointService(own));

  return job.write(CONNECTIONS_LOCK, async (trx) => {
    const [row] = await connectionRows(trx, job.subject);
    if (!row) return null;
    if (!row.provider) return now() + (lastError ? RETRY_AFTER_ERROR : DAY);
    if (withoutDevices) await updateAccounts(trx, [row.accountId], { endpoint: 0 });
    await saveConnection(trx, { ...row, trouble: lastError });
    if (lastError) return now() + RETRY_AFTER_ERROR;
    // Only a whole list shows that an account is no longer managed.
    const gone = (await accountsIn(trx, "all"))
      .filter(({ id, connectionId }) => connectionId === row.id && !found.has(id))
      .map(({ id }) => id);
    await updateAccounts(trx, gone, { connectionId: null });
    await stopSync(trx, gone, resources);
    return now() + HOUR;
  });
}

export function discoveryJob(services: Services): JobKind {
  return {
    name: DISCOVERY_JOB,
    parallel: 4,
    run: (job) =>
      run(services, job).catch((error: unknown) => {
        // Credentials that cannot be decrypted are reported by the sync.
        if (isProblem(error)) return services.now() + HOUR;
        throw error;
      }),
  };
}
