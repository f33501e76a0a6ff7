import { logState } from "@/lib/db/activity/activity";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { ageOf, SECOND } from "@/lib/model/time/time";
import type { JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import type { Consumer } from "./consumer";
import { Lane } from "./lane";

const RECHECK_EVERY = SECOND;

function laneJob({ db, now }: Services, name: string, lane: Lane): JobKind {
  let last: { head: number; at: number; isIdle: boolean } | undefined;
  return {
    name,
    parallel: 1,
    isUrgent: !lane.backfill,
    // While nothing happens, this reads one row and writes none, however many accounts there are.
    async wake() {
      const { head } = await logState(db);
      if (last?.head === head && (last.isIdle || ageOf(last.at, now()) < RECHECK_EVERY)) return;
      const { ready, isWaiting } = await lane.backlogs();
      if (ready.length > 0) await scheduleJob(db, { kind: name, subject: "all" }, now());
      last = { head, at: now(), isIdle: ready.length === 0 && !isWaiting };
    },
    // A round gives each account one batch, so that a flood in one does not hold up the others.
    async run({ signal, beforeBatch }) {
      for (;;) {
        const { ready } = await lane.backlogs();
        if (ready.length === 0) return null;
        for (const backlog of ready) {
          await beforeBatch();
          signal.throwIfAborted();
          await lane.advance(backlog);
        }
      }
    },
  };
}

/** Runs the consumers, in this order. Backfill has a job of its own, so live entries never wait. */
export function activityJobs(services: Services, consumers: readonly Consumer[]): JobKind[] {
  const lanes = {
    "activity.live": new Lane(services, consumers, 0),
    "activity.backfill": new Lane(services, consumers, 1),
  };
  return Object.entries(lanes)
    .filter(([, lane]) => lane.consumers.length > 0)
    .map(([name, lane]) => laneJob(services, name, lane));
}
