// What is remembered of each account's sync: whether it has stopped, or has caught up after a restore.
import type { WatchedAccount } from "@/lib/db/notifications/notices";
import { counted, sentences } from "@/lib/model/text/words";
import { MINUTE, SECOND } from "@/lib/model/time/time";
import type { Coverage } from "@/lib/server/core/sync/freshness";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import type { NoticeDraft } from "./notice-draft";

export const watchedResources = [mirroredIncidents, mirroredDevices];

/**
 * A sync is stalled after two missed reads plus this margin. Reads are rare when many accounts
 * share a key.
 */
const STALLED_AFTER = 3 * MINUTE;
/** Lets the sync catch up first, if it was Parapet itself that was not running. */
const STALL_GRACE_PERIOD = 2 * MINUTE;
/** An account's first reads may begin this long before the watcher learns of the account. */
const HEAD_START = 30 * SECOND;

function timeOf(iso: string | null | undefined): number {
  return iso ? Date.parse(iso) : -Infinity;
}

function firstSeen(account: string, incidents: Coverage | undefined, now: number): WatchedAccount {
  // Older reads are from before the account was last switched off.
  const reads = [incidents?.asOf, incidents?.lastFullPass]
    .map(timeOf)
    .filter((time) => time > now - HEAD_START);
  const since = Math.min(now, ...reads);
  return { account, since, stalledSince: null, stallAnnounced: 0, restoredAt: null };
}

function stoppedSync(
  { account, stalledSince }: WatchedAccount,
  part: Coverage,
  now: number,
): NoticeDraft {
  const age = counted(Math.floor((now - timeOf(part.asOf)) / MINUTE), "minute");
  return {
    key: `sync:${account}:${String(stalledSince)}`,
    event: "syncStopped",
    subject: { type: "account", id: account },
    accounts: [account],
    title: `The sync of ${part.resource} has stopped`,
    text: sentences(`They were last read ${age} ago.`, ...part.incomplete),
    path: `/${part.resource}?account=${encodeURIComponent(account)}`,
  };
}

export interface Look {
  before: WatchedAccount;
  after: WatchedAccount;
  /** Its devices are still as a restored backup had them, and are about to be read. */
  awaitsDevices: boolean;
  draft?: NoticeDraft;
}

export function lookAtAccount(
  account: string,
  known: WatchedAccount | undefined,
  parts: Coverage[],
  now: number,
): Look {
  const incidents = parts.find(({ resource }) => resource === mirroredIncidents.name);
  // A start time in the future means that the clock was set back, and would hide every stall.
  const before = known
    ? { ...known, since: Math.min(known.since, now) }
    : firstSeen(account, incidents, now);
  const isOurs = (read: string | null | undefined): boolean =>
    timeOf(read) >= before.since - HEAD_START;
  const stalled = parts.filter(
    ({ everySeconds, asOf, incomplete }) =>
      isOurs(asOf) &&
      incomplete.length > 0 &&
      now - timeOf(asOf) > 2 * everySeconds * SECOND + STALLED_AFTER,
  );
  // An outage lasts for as long as some part has not been read since before it was noticed.
  const noticed = before.stalledSince ?? -Infinity;
  const unread = stalled.find(({ asOf }) => timeOf(asOf) < noticed - MINUTE);
  const isDue = unread !== undefined && now - noticed >= STALL_GRACE_PERIOD;

  const restored = parts.filter(
    ({ switchedOff, lastFullPass }) =>
      !switchedOff && timeOf(lastFullPass) < (before.restoredAt ?? -Infinity),
  );
  const awaitsDevices = restored.some(
    (part) => part !== incidents && part.lastError === null && part.doubted === null,
  );
  const isCaughtUp = !awaitsDevices && !restored.some((part) => part === incidents);

  const after: WatchedAccount = {
    ...before,
    restoredAt: isCaughtUp ? null : before.restoredAt,
    stalledSince: unread ? noticed : stalled.length > 0 ? now : null,
    stallAnnounced: isDue ? 1 : 0,
  };
  const isNew = isDue && !before.stallAnnounced;
  return {
    before,
    after,
    awaitsDevices,
    ...(isNew && { draft: stoppedSync(after, unread, now) }),
  };
}
