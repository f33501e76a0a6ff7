// A circuit breaker: when the vendor stops responding, pause instead of leaving every target's
// outcome unknown.
import { unansweredIn, type TargetGroup } from "@/lib/db/operations/operation-targets";
import { MINUTE, SECOND } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { isTransient, isUpstreamProblem } from "@/lib/upstream/failure";

/** Fewer than the transport allows, which leaves room for the poll and for people. */
export const PARALLEL_CALLS = 8;
/** Sending stops after this many calls in a row with no response. */
export const MAX_UNANSWERED = 3;
export const MIN_PAUSE = 3 * SECOND;
const MAX_PAUSE = MINUTE;

/** Probes the same service with a read, since a failed read has no side effects. */
async function respondsToReads(
  { upstreams }: Services,
  { account, step }: TargetGroup,
): Promise<boolean> {
  const { incidents, endpoint } = await upstreams.of(account);
  const isOnIncidents = ["setStatus", "action", "block"].includes(step.spec.kind);
  try {
    await (isOnIncidents
      ? incidents.incidents.recent("changed", 1)
      : endpoint.devices.page({ $top: 1 }));
    return true;
  } catch (error) {
    if (!isUpstreamProblem(error)) throw error;
    return !isTransient(error.failure);
  }
}

/**
 * Whether to keep sending, wait, or try a single call. Each trial with no response doubles the
 * wait. The state is derived from the targets, so it survives restarts and is shared by all
 * servers.
 */
export async function paceOf(
  services: Services,
  group: TargetGroup,
  batchSize: number,
): Promise<"go" | "wait" | "trial"> {
  const { count, lastSentAt } = await unansweredIn(services.db, group);
  const calls = Math.ceil(count / batchSize);
  if (calls < MAX_UNANSWERED) return "go";
  const trials = Math.max(0, calls - PARALLEL_CALLS - MAX_UNANSWERED + 1);
  const pause = Math.min(MIN_PAUSE * 2 ** trials, MAX_PAUSE);
  // Our clock may have gone back.
  if (Math.abs(services.now() - lastSentAt) < pause) return "wait";
  return (await respondsToReads(services, group)) ? "trial" : "wait";
}
