// A live incident is linked as it arrives. Backfill comes in no order, so it is first stored as
// history, and its open incidents are then linked from the oldest to the newest.
import { saveClues, saveDeviceUsers } from "@/lib/db/cases/clues";
import {
  accountsWithUngrouped,
  isAnyWaitingLive,
  markGrouped,
  oldestUngrouped,
  postpone,
} from "@/lib/db/cases/grouping";
import { inTransaction, type Db, type Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import type { Entry } from "@/lib/model/activity/activity";
import type { Consumer } from "@/lib/server/core/activity/consumer";
import { hasHadBackfill } from "@/lib/server/core/activity/lane";
import type { JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { link, mayLink, readCandidates, type Candidate } from "./linking";

const JOB = "cases.backfill";
const BATCH_SIZE = 100;

const consumer = { name: "cases", backfillAfter: [mirroredIncidents, mirroredDevices] };

function changesEvidence(entry: Entry): boolean {
  if (entry.subjectType !== "incident") return false;
  const { kind, facts } = entry;
  return (
    kind === "incident.created" || kind === "incident.reopened" || facts.contentChanged === true
  );
}

async function record(
  trx: Transaction,
  account: string,
  ids: string[],
  areDevicesRead: boolean,
): Promise<Candidate[]> {
  const incidents = await readCandidates(trx, account, ids, areDevicesRead);
  await saveDeviceUsers(trx, account, incidents);
  await saveClues(
    trx,
    account,
    incidents.filter((one) => !mayLink(one)),
  );
  return incidents.filter(mayLink);
}

export function caseGrouping({ now }: Services): Consumer {
  return {
    ...consumer,
    async handle(outer, account, entries) {
      const ids = [...new Set(entries.filter(changesEvidence).map(({ subjectId }) => subjectId))];
      if (ids.length === 0) return;
      const backfill = entries.some((entry) => entry.backfill);
      await inTransaction(outer, mirrorLock(account), async (trx) => {
        const isComplete = !backfill && (await hasHadBackfill(trx, consumer, account));
        const incidents = await record(trx, account, ids, backfill || isComplete);
        if (!backfill)
          await link(
            { trx, account, now: now(), isBackfill: () => Promise.resolve(false) },
            incidents,
          );
        if (isComplete) return;
        // A live one is linked again too, since it may name a device that was not read yet.
        await postpone(
          trx,
          incidents.map(({ id, at }) => ({ account, id, at, backfill: backfill ? 1 : 0 })),
        );
      });
    },
  };
}

async function readyAccounts(db: Db): Promise<string[]> {
  const ready: string[] = [];
  for (const account of await accountsWithUngrouped(db))
    if (await hasHadBackfill(db, consumer, account)) ready.push(account);
  return ready;
}

export function backfillGroupingJob({ db, now }: Services): JobKind {
  async function groupOldest(trx: Transaction, account: string): Promise<void> {
    const ids = await oldestUngrouped(trx, account, BATCH_SIZE);
    if (ids.length === 0) return;
    const isBackfill = async (members: string[]): Promise<boolean> =>
      !(await isAnyWaitingLive(trx, account, members));
    await link({ trx, account, now: now(), isBackfill }, await record(trx, account, ids, true));
    await markGrouped(trx, account, ids);
  }
  return {
    name: JOB,
    parallel: 1,
    async wake() {
      for (const subject of await readyAccounts(db))
        await scheduleJob(db, { kind: JOB, subject }, now());
    },
    async run({ subject, signal, beforeBatch, write }) {
      while ((await oldestUngrouped(db, subject, 1)).length > 0) {
        await beforeBatch();
        signal.throwIfAborted();
        await write(mirrorLock(subject), (trx) => groupOldest(trx, subject));
      }
      return null;
    },
  };
}
