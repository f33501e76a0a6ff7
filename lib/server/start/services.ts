import type { SharedFlags } from "@/lib/db/engine/shared-flags";
import { backfillGroupingJob, caseGrouping } from "@/lib/server/cases/grouping";
import { discoveryJob } from "@/lib/server/connections/discovery";
import { Upstreams } from "@/lib/server/core/accounts/upstreams";
import { activityJobs } from "@/lib/server/core/activity/job";
import { JobRunner } from "@/lib/server/core/jobs/runner";
import { Mailer } from "@/lib/server/core/mail/mailer";
import { operationJob } from "@/lib/server/core/operations/job";
import { SecretCipher } from "@/lib/server/core/secret-cipher";
import type { Services } from "@/lib/server/core/services";
import type { Settings } from "@/lib/server/core/settings";
import { openStorage, type Thread } from "@/lib/server/core/storage";
import { syncJobs } from "@/lib/server/core/sync/jobs";
import { rederiveJob } from "@/lib/server/core/sync/rederive";
import { retentionJob } from "@/lib/server/core/sync/retention";
import { openLog } from "@/lib/server/core/telemetry/log";
import { Metrics } from "@/lib/server/core/telemetry/metrics";
import { isolationEndJob } from "@/lib/server/devices/isolation-ends";
import { mirroredEvents } from "@/lib/server/events/mirror";
import { clocksJob } from "@/lib/server/incidents/clocks";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { grantExpiryJob } from "@/lib/server/mfa/grant-store";
import { pushJob } from "@/lib/server/mfa/transactions";
import { criticalIncidentNotices } from "@/lib/server/notifications/critical-incidents";
import { deliveryJob } from "@/lib/server/notifications/delivery";
import { missedTargetNotices } from "@/lib/server/notifications/missed-targets";
import { watcherJob } from "@/lib/server/notifications/watcher";
import { acceptanceEndJob } from "@/lib/server/patches/accepted-risks";
import { exploitedDownloadJob } from "@/lib/server/exploited/download";
import { changeExpiryJob } from "@/lib/server/people/changes";
import { reportMailingJob } from "@/lib/server/reports/mailing";
import { reportMakingJob } from "@/lib/server/reports/making";
import { snapshotJob } from "@/lib/server/reports/snapshots";
import { ruleFiring } from "@/lib/server/rules/firing";
import { ruleWatchJob } from "@/lib/server/rules/watch";
import { scheduleRunJob } from "@/lib/server/schedules/runs";
import { watchlistNoticesJob } from "@/lib/server/watchlists/watching";
import { Workers } from "@/lib/threads/workers";
import type { CallObserver, TransportOptions } from "@/lib/upstream/transport";
import { workerFor } from "./operation-kinds";
import { mirroredResources } from "./resources";

export interface OpenServices extends Services {
  jobs: JobRunner;
}

interface Options extends Partial<Pick<Services, "demo" | "now">>, Pick<TransportOptions, "sleep"> {
  thread?: Thread;
  /** The jobs' thread shares these with the web thread, and reports its calls to it. */
  flags?: SharedFlags;
  observeCall?: CallObserver;
}

/** The one place where the parts are put together. Jobs run only once `jobs.start()` is called. */
export async function openServices(
  settings: Settings,
  { demo = null, now = Date.now, sleep, thread, flags, observeCall }: Options = {},
): Promise<OpenServices> {
  const { log, requestScope } = openLog(settings.logLevel);
  const metrics = new Metrics();
  const { db, secret } = await openStorage(settings, now(), thread, flags);
  const cipher = new SecretCipher(secret);
  const upstreams = new Upstreams({
    db,
    cipher,
    now,
    timeoutMs: settings.upstreamTimeoutMs,
    sleep,
    observe: observeCall ?? metrics.countCall,
  });
  const jobs = new JobRunner({ db, now, log });
  const monitoring = { log, requestScope, metrics, stopping: new AbortController() };
  const services = {
    settings,
    demo,
    now,
    ...monitoring,
    db,
    cipher,
    upstreams,
    mailer: settings.mail ? new Mailer(settings.mail, settings.upstreamTimeoutMs, now) : null,
    resources: mirroredResources,
    jobs,
    workers: new Workers(),
  };
  jobs.define([
    ...syncJobs(services),
    discoveryJob(services),
    rederiveJob(services, mirroredEvents),
    rederiveJob(services, mirroredIncidents),
    retentionJob(services),
    operationJob(services, workerFor),
    isolationEndJob(services),
    changeExpiryJob(services),
    scheduleRunJob(services),
    ...activityJobs(services, [
      caseGrouping(services),
      criticalIncidentNotices(services),
      missedTargetNotices(services),
      ruleFiring(services),
    ]),
    watchlistNoticesJob(services),
    exploitedDownloadJob(services),
    acceptanceEndJob(services),
    ruleWatchJob(services),
    backfillGroupingJob(services),
    clocksJob(services),
    snapshotJob(services),
    watcherJob(services),
    deliveryJob(services),
    reportMakingJob(services),
    reportMailingJob(services),
    grantExpiryJob(services),
    pushJob(services),
  ]);
  return services;
}

export async function closeServices({
  jobs,
  upstreams,
  mailer,
  workers,
  db,
}: OpenServices): Promise<void> {
  await jobs.stop(() => {
    mailer?.close();
    return upstreams.close();
  });
  await workers.close();
  await db.destroy();
}
