import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { accountsIn } from "@/lib/db/connections/connections";
import { fromJson } from "@/lib/db/engine/columns";
import { inTransaction, type Db, type Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import {
  countOpenCritical,
  markProcessed,
  unprocessedIncidents,
  type CriticalIncident,
} from "@/lib/db/notifications/notice-sources";
import {
  deleteNoticesBefore,
  insertNotices,
  saveWatchedAccounts,
  watchedAccounts,
  type WatchedAccount,
} from "@/lib/db/notifications/notices";
import { storedWebhooks } from "@/lib/db/notifications/webhooks";
import { noticeKinds } from "@/lib/model/notifications/notice";
import { soleAccount, type AccountScope } from "@/lib/model/people/people";
import { incidentPath } from "@/lib/model/record-paths";
import { counted, shortened } from "@/lib/model/text/words";
import { DAY, MINUTE, SECOND } from "@/lib/model/time/time";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { coverage, type Coverage } from "@/lib/server/core/sync/freshness";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { lookAtAccount, watchedResources, type Look } from "./account-watch";
import { DELIVERY_JOB, NOTICES_LOCK } from "./delivery";
import { sentences, type NoticeDraft } from "./notice-draft";
import { dueIsolations, failedRuns, waitingChanges, waitingRequests } from "./own-notices";

/** The upstream's clock may be behind ours, and it lists an incident a while after its time. */
const LAG = 10 * MINUTE;

/** Until an account's first sync is over, only the time tells a new incident from its backlog. */
function isNews(
  { news, statusKey, timeKey, updateKey }: CriticalIncident,
  watched: WatchedAccount | undefined,
  now: number,
): boolean {
  if (!watched || statusKey === "closed") return false;
  const { since, settled, restoredAt } = watched;
  // The server that was backed up may have announced anything from before the restore.
  if (restoredAt !== null && (news === "escalated" ? updateKey : timeKey) < restoredAt)
    return false;
  if (news === "escalated") return settled === 1 || updateKey >= since;
  return timeKey >= Math.max(now - DAY, settled ? since - LAG : since);
}

function incidentNotice(incident: CriticalIncident): NoticeDraft {
  const { account, id, summary, threatScore, news } = incident;
  const hosts = fromJson(z.array(z.string()), incident.hosts);
  return {
    key: `incident:${account}:${id}`,
    event: "criticalIncident",
    subject: { type: "incident", id },
    accounts: [account],
    title: `Critical incident: ${summary}`,
    text: sentences(
      news === "escalated" ? "It has become critical." : "It is new.",
      threatScore !== null && `Threat score ${threatScore}.`,
      hosts.length > 0 && `On ${hosts.join(", ")}.`,
    ),
    path: incidentPath(incident),
  };
}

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
