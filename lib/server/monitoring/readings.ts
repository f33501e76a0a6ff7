import { countJobsDueBefore, countOperationsIn, mostCallsOn } from "@/lib/db/jobs/workload";
import { DAY, SECOND } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { coverage } from "@/lib/server/core/sync/freshness";
import type { Reading } from "@/lib/server/core/telemetry/metrics";

const OVERDUE_AFTER = 60 * SECOND;

export function single(name: string, help: string, value: number): Reading {
  return { name, help, values: [{ value }] };
}

/** One series for each kind of data, however many accounts there are. */
async function mirrorReadings({ db, now, resources }: Services): Promise<Reading[]> {
  const { parts } = await coverage({ db, now }, "all", resources);
  const kinds = resources.map(({ name }) => {
    const served = parts.filter(({ resource, switchedOff }) => resource === name && !switchedOff);
    return {
      name,
      oldest: served.flatMap(({ asOf }) => asOf ?? []).sort()[0],
      troubled: served.filter(({ incomplete }) => incomplete.length > 0).length,
    };
  });
  return [
    {
      name: "parapet_data_age_seconds",
      help: "Time since the least recently read account was read",
      label: "resource",
      values: kinds.flatMap(({ name, oldest }) =>
        oldest ? { of: name, value: (now() - Date.parse(oldest)) / SECOND } : [],
      ),
    },
    {
      name: "parapet_data_troubled_accounts",
      help: "Accounts whose data is failing, late or not yet read in full",
      label: "resource",
      values: kinds.map(({ name, troubled }) => ({ of: name, value: troubled })),
    },
  ];
}

/** What the database says, and so the same on every server. */
export async function storedReadings(services: Services): Promise<Reading[]> {
  const { db, now } = services;
  return [
    ...(await mirrorReadings(services)),
    single(
      "parapet_upstream_calls_today",
      "Calls since midnight UTC with the API key that has made the most",
      await mostCallsOn(db, Math.floor(now() / DAY)),
    ),
    single(
      "parapet_jobs_overdue",
      "Jobs that have waited over a minute for a server to take them",
      await countJobsDueBefore(db, now() - OVERDUE_AFTER),
    ),
    {
      name: "parapet_operations_waiting",
      help: "Operations that await approval, or have targets left to send",
      label: "state",
      values: [
        { of: "awaitingApproval", value: await countOperationsIn(db, "awaitingApproval") },
        { of: "running", value: await countOperationsIn(db, "running") },
      ],
    },
  ];
}
