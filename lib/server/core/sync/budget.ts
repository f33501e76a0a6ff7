// All the accounts of a provider share one API key, and so its 200,000 calls a day.
import { limits } from "@/lib/model/limits";
import { DAY } from "@/lib/model/time/time";

/** Full passes stop for the day here. The rest is kept for people. */
export const AUTOMATIC_CALLS_A_DAY = 0.8 * limits.upstreamCallsADay;

/**
 * The calls a day that each job may make over all of a connection's accounts: 41,000 in all. With
 * the incident poll's 34,560, tokens, and a first read of 200 accounts, that is under half.
 */
const shares: Readonly<Record<string, number>> = {
  "incidents.pass": 3_200,
  "actions.poll": 4_800,
  "actions.pass": 600,
  "devices.pass": 4_800,
  "protection.pass": 4_800,
  "unmanaged-devices.pass": 1_200,
  "tasks.pass": 1_200,
  "riskLevels.pass": 2_400,
  "riskFactors.pass": 2_400,
  "riskSummary.pass": 800,
  "riskTrend.pass": 400,
  "detectedRisks.pass": 800,
  "securityOverview.pass": 1_800,
  "eventCounters.pass": 2_400,
  "licences.pass": 400,
  "events.pass": 7_600,
  "patches.pass": 800,
  "software.pass": 600,
  "incidents.poll": Infinity,
};

/** The shortest wait after a run of so many calls that keeps its job within its share. */
export function pause(job: string, calls: number, accounts: number): number {
  const share = shares[job];
  if (share === undefined) throw new Error(`The job ${job} has no share of the daily calls`);
  return accounts > 1 ? Math.ceil((DAY * calls * accounts) / share) : 0;
}
