import type { StoredSchedule } from "@/lib/db/schedules/schedules";
import type { RecordKey } from "@/lib/model/lists/list";
import { canAccess, commonScope } from "@/lib/model/people/people";
import { problem } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import { ageOf, SECOND } from "@/lib/model/time/time";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import { delegateContext, type ActorContext } from "@/lib/server/core/context";
import { openList } from "@/lib/server/core/lists/serve-list";
import type { Services } from "@/lib/server/core/services";
import { coverage } from "@/lib/server/core/sync/freshness";
import { servedDevices } from "@/lib/server/devices/lists";
import { mirroredDevices, mirroredProtection } from "@/lib/server/devices/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";

export async function asOwner(
  services: Services,
  { id, owner, scope, settings: { name } }: StoredSchedule,
): Promise<ActorContext> {
  const delegate = { kind: "schedule", id, name, owner } as const;
  const context = await delegateContext(services, delegate, scope, "schedules:manage");
  if (context) return context;
  throw problem(
    409,
    `Its owner, ${owner}, may no longer run schedules. Whoever edits it takes it over.`,
  );
}

/** The devices that a run would scan now, and whatever may be missing from them. */
export async function presentTargets(
  owner: ActorContext,
  { q, targets, account }: StoredSchedule["settings"],
): Promise<{ targets: RecordKey[]; notRead: string[] }> {
  if (targets === null) {
    const { query, incomplete } = await openList(owner, servedDevices, {
      q: q ?? "",
      account: account ?? undefined,
    });
    return {
      targets: await query.keys(undefined),
      notRead: incomplete.map((missing) => `${missing.account}: ${missing.reason}`),
    };
  }
  const { scope } = await reachableAccounts(owner.db, owner.actor.scope);
  const reached = targets.filter((target) => canAccess(scope, target.account));
  const beyond = targets.length - reached.length;
  return {
    targets: reached,
    notRead:
      beyond > 0
        ? [`${counted(beyond, "device")} in accounts beyond its owner's reach went unscanned.`]
        : [],
  };
}

/** Whether a read that its run needs is overdue, as after downtime, and has not failed. */
export async function awaitsSync(
  services: Services,
  { scope, settings: { kind, q, account } }: StoredSchedule,
): Promise<boolean> {
  if (kind === "scan" && q === null) return false;
  const needed =
    kind === "scan" ? [mirroredDevices, mirroredProtection] : [mirroredIncidents, mirroredDevices];
  const searched = account === null ? scope : commonScope(scope, [account]);
  const { parts } = await coverage(services, searched, needed);
  return parts.some(
    ({ switchedOff, lastError, doubted, asOf, everySeconds }) =>
      !switchedOff &&
      lastError === null &&
      doubted === null &&
      (asOf === null || ageOf(Date.parse(asOf), services.now()) > 2 * everySeconds * SECOND),
  );
}
