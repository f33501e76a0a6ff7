import { isDeepStrictEqual } from "node:util";
import { accountsIn } from "@/lib/db/connections/connections";
import { inTransaction, type Db, type Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import {
  countOpenCritical,
  markProcessed,
  unprocessedIncidents,
} from "@/lib/db/notifications/notice-sources";
import {
  deleteNoticesBefore,
  insertNotices,
  saveWatchedAccounts,
  watchedAccounts,
  type WatchedAccount,
} from "@/lib/db/notifications/notices";
import { storedWebhooks } from "@/lib/db/notifications/webhooks";
import { soleAccount, type AccountScope } from "@/lib/model/people/people";
import { counted, shortened } from "@/lib/model/text/words";
import { DAY, SECOND } from "@/lib/model/time/time";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { coverage, type Coverage } from "@/lib/server/core/sync/freshness";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { lookAtAccount, watchedResources, type Look } from "./account-watch";
import { incidentNotice, isNews, restoredNotice } from "./critical-incidents";
import { DELIVERY_JOB, NOTICES_LOCK } from "./delivery";
import type { NoticeDraft } from "./notice-draft";
import { dueIsolations, failedRuns, waitingChanges, waitingRequests } from "./own-notices";

const WATCHER_JOB = "notices";
const LOOK_EVERY = 3 * SECOND;
const KEPT_FOR = 28 * DAY;
const INCIDENTS_PER_LOOK = 500;

async function announce(trx: Transaction, drafts: NoticeDraft[], now: number): Promise<void> {
  const names = new Map((await accountsIn(trx, "all")).map(({ id, name }) => [id, name]));
  const named = (scope: AccountScope): string => {
    if (scope === "all") return "All accounts";
    const only = soleAccount(scope);
    return only === null ? counted(scope.length, "account") : (names.get(only) ?? only);
  };
  const notices = drafts.map((draft) => ({
    ...draft,
    accountNames: shortened(named(draft.accounts), 100),
    title: shortened(draft.title, 160),
    text: shortened(draft.text, 400),
  }));
  await deleteNoticesBefore(trx, now - KEPT_FOR);
  await insertNotices(trx, notices, now);
  for (const { id } of await storedWebhooks(trx))
    await scheduleJob(trx, { kind: DELIVERY_JOB, subject: id }, now);
}

async function lookAtAccounts(
  { db, now }: Services,
  known: Map<string, WatchedAccount>,
): Promise<Map<string, Look>> {
  const { parts } = await coverage({ db, now }, "all", watchedResources);
  const byAccount = new Map<string, Coverage[]>();
  for (const part of parts)
    byAccount.set(part.account, [...(byAccount.get(part.account) ?? []), part]);
  return new Map(
    Array.from(byAccount, ([id, own]) => [id, lookAtAccount(id, known.get(id), own, now())]),
  );
}

async function afterRestore(db: Db, looks: Iterable<Look>): Promise<NoticeDraft[]> {
  const drafts: NoticeDraft[] = [];
  for (const { before, after } of looks) {
    if (before.restoredAt === after.restoredAt) continue;
    const open = await countOpenCritical(db, [before.account]);
    if (open > 0) drafts.push(restoredNotice(before, open));
  }
  return drafts;
}

/** Writes nothing unless something has happened, and then stores it all at once. */
async function look(services: Services, job: Job): Promise<number> {
  const { db } = services;
  const now = services.now();
  const known = new Map((await watchedAccounts(db)).map((one) => [one.account, one]));
  // Accounts are checked first, so that when a first sync is seen to be over, all its incidents get
  // processed.
  const looks = await lookAtAccounts(services, known);
  const incidents = await unprocessedIncidents(db, INCIDENTS_PER_LOOK);
  const moreToProcess = incidents.length === INCIDENTS_PER_LOOK;

  const drafts = [
    ...incidents
      .filter((incident) => isNews(incident, looks.get(incident.account)?.before, now))
      .sort((a, b) => a.timeKey - b.timeKey)
      .map(incidentNotice),
    ...(await waitingRequests(db, now)),
    ...(await waitingChanges(db)),
    ...(await dueIsolations(db, now)).filter(
      ({ accounts }) => !looks.get(soleAccount(accounts) ?? "")?.awaitsDevices,
    ),
    ...(moreToProcess ? [] : await afterRestore(db, looks.values())),
    ...(await failedRuns(db, now)),
    ...[...looks.values()].flatMap(({ draft }) => draft ?? []),
  ];
  const changed = [...looks.values()]
    .map(({ before, after }) =>
      moreToProcess ? { ...after, settled: before.settled, restoredAt: before.restoredAt } : after,
    )
    .filter((after) => !isDeepStrictEqual(after, known.get(after.account)));
  const gone = [...known.keys()].filter((account) => !looks.has(account));

  if ([drafts, incidents, changed, gone].some(({ length }) => length > 0)) {
    await job.write(NOTICES_LOCK, async (trx) => {
      for (const account of new Set(incidents.map((incident) => incident.account)))
        await inTransaction(trx, mirrorLock(account), () => markProcessed(trx, account, incidents));
      await saveWatchedAccounts(trx, changed, gone);
      if (drafts.length > 0) await announce(trx, drafts, services.now());
    });
  }
  return moreToProcess ? now : now + LOOK_EVERY;
}

/** Finds things to announce by polling the database, so that other code need not remember to notify. */
export function watcherJob(services: Services): JobKind {
  return { name: WATCHER_JOB, parallel: 1, run: (job) => look(services, job) };
}

export function startWatching({ db, now }: Services): Promise<void> {
  return scheduleJob(db, { kind: WATCHER_JOB, subject: "all" }, now());
}
