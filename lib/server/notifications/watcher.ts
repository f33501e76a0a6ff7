import { isDeepStrictEqual } from "node:util";
import type { Db } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { countOpenCritical } from "@/lib/db/notifications/notice-sources";
import {
  saveWatchedAccounts,
  watchedAccounts,
  type WatchedAccount,
} from "@/lib/db/notifications/notices";
import { noticeKinds } from "@/lib/model/notifications/notice";
import { soleAccount } from "@/lib/model/people/people";
import { counted } from "@/lib/model/text/words";
import { SECOND } from "@/lib/model/time/time";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { coverage, type Coverage } from "@/lib/server/core/sync/freshness";
import { lookAtAccount, watchedResources, type Look } from "./account-watch";
import { announce } from "./announce";
import { NOTICES_LOCK } from "./queue";
import type { NoticeDraft } from "./notice-draft";
import {
  dueIsolations,
  failedRuns,
  setAsideEntries,
  waitingChanges,
  waitingRequests,
} from "./own-notices";

/** Stands for the incidents from before a restore, which are not announced one by one. */
function restoredNotice({ account, restoredAt }: WatchedAccount, open: number): NoticeDraft {
  return {
    key: `restored:${account}:${String(restoredAt)}`,
    event: "criticalIncident",
    subject: { type: "account", id: account },
    accounts: [account],
    title: `${counted(open, "critical incident is", "critical incidents are")} open after a restore`,
    text: "Parapet was restored from a backup. Incidents from before the restore are not announced again.",
    path: `${noticeKinds.criticalIncident.listPath}&account=${encodeURIComponent(account)}`,
  };
}

const WATCHER_JOB = "notices";
const LOOK_EVERY = 3 * SECOND;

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
  const looks = await lookAtAccounts(services, known);

  const drafts = [
    ...(await waitingRequests(db, now)),
    ...(await waitingChanges(db)),
    ...(await dueIsolations(db, now)).filter(
      ({ accounts }) => !looks.get(soleAccount(accounts) ?? "")?.awaitsDevices,
    ),
    ...(await afterRestore(db, looks.values())),
    ...(await failedRuns(db, now)),
    ...(await setAsideEntries(db, now)),
    ...[...looks.values()].flatMap(({ draft }) => draft ?? []),
  ];
  const changed = [...looks.values()]
    .map(({ after }) => after)
    .filter((after) => !isDeepStrictEqual(after, known.get(after.account)));
  const gone = [...known.keys()].filter((account) => !looks.has(account));

  if ([drafts, changed, gone].some(({ length }) => length > 0)) {
    await job.write(NOTICES_LOCK, async (trx) => {
      await saveWatchedAccounts(trx, changed, gone);
      await announce(trx, drafts, services.now());
    });
  }
  return now + LOOK_EVERY;
}

/** Finds things to announce by polling the database, so that other code need not remember to notify. */
export function watcherJob(services: Services): JobKind {
  return { name: WATCHER_JOB, parallel: 1, run: (job) => look(services, job) };
}

export function startWatching({ db, now }: Services): Promise<void> {
  return scheduleJob(db, { kind: WATCHER_JOB, subject: "all" }, now());
}
