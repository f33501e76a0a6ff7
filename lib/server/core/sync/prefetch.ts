// Accounts that share a key sync rarely. These functions schedule a read ahead of its turn.
import { syncStatesOf } from "@/lib/db/sync/sync-states";
import { ageOf } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { intervalOf, type MirroredResource } from "./resource";
import { scheduleSync } from "./schedule";

/**
 * Schedules a read now, unless the budget lengthened its interval and less than this share of it
 * has passed.
 */
export async function scheduleUnlessRecent(
  { db, now }: Services,
  accounts: string[],
  resources: readonly MirroredResource[],
  partOfWait: number,
): Promise<void> {
  for (const resource of resources) {
    const recent = (await syncStatesOf(db, accounts, [resource.name])).filter(
      ({ part, everyMs, succeededAt }) =>
        (everyMs ?? 0) > intervalOf(resource, part) &&
        ageOf(succeededAt ?? 0, now()) < (everyMs ?? 0) * partOfWait,
    );
    const wanted = accounts.filter((id) => !recent.some(({ account }) => account === id));
    await scheduleSync(db, wanted, now(), [resource]);
  }
}

/** Prefetches what a responder will look at next, in accounts that have a new critical incident. */
export async function prefetch(services: Services, accounts: string[]): Promise<void> {
  if (accounts.length === 0) return;
  await scheduleUnlessRecent(
    services,
    accounts,
    services.resources.filter((resource) => resource.readAhead),
    1 / 12,
  );
}
