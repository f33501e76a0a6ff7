import { findPerson } from "@/lib/db/people/people";
import type { StoredSchedule } from "@/lib/db/schedules/schedules";
import type { RecordKey } from "@/lib/model/lists/list";
import { can, canAccess, type AccountScope } from "@/lib/model/people/people";
import { problem } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import { ageOf, SECOND } from "@/lib/model/time/time";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { openList } from "@/lib/server/core/lists/serve-list";
import type { Services } from "@/lib/server/core/services";
import { coverage } from "@/lib/server/core/sync/freshness";
import { servedDevices } from "@/lib/server/devices/lists";
import { mirroredDevices, mirroredProtection } from "@/lib/server/devices/mirror";

function common(a: AccountScope, b: AccountScope): AccountScope {
  return a === "all" ? b : a.filter((account) => canAccess(b, account));
}

/**
 * A schedule runs as its owner, with their current permissions but no more than they had when
 * saving it.
 */
export async function asOwner(
  services: Services,
  { owner, scope }: StoredSchedule,
): Promise<Context> {
  const person = await findPerson(services.db, owner);
  if (!person || person.disabled || !can(person, "schedules:manage")) {
    throw problem(
      409,
      `Its owner, ${owner}, may no longer run schedules. Whoever edits it takes it over.`,
    );
  }
  const { id, email, role } = person;
  const actor = { id, email, role, scope: common(person.scope, scope) };
  return { ...services, actor, address: "", note: () => Promise.resolve() };
}

/** The devices that a run would scan now, and whatever may be missing from them. */
export async function presentTargets(
  owner: Context,
  { q, targets, account }: StoredSchedule["settings"],
): Promise<{ targets: RecordKey[]; gaps: string[] }> {
  if (targets === null) {
    const { query, incomplete } = await openList(owner, servedDevices, {
      q: q ?? "",
      account: account ?? undefined,
    });
    return {
      targets: await query.keys(undefined),
      gaps: incomplete.map((gap) => `${gap.account}: ${gap.reason}`),
    };
  }
  const { scope } = await reachableAccounts(owner.db, owner.actor.scope);
  const reached = targets.filter((target) => canAccess(scope, target.account));
  const beyond = targets.length - reached.length;
  return {
    targets: reached,
    gaps:
      beyond > 0
        ? [`${counted(beyond, "device")} in accounts beyond its owner's reach went unscanned.`]
        : [],
  };
}

/** Whether a read of the devices that its search needs is overdue, as after downtime, and has not failed. */
export async function awaitsSync(
  services: Services,
  { scope, settings: { q, account } }: StoredSchedule,
): Promise<boolean> {
  if (q === null) return false;
  const actor = { scope: account === null ? scope : common(scope, [account]) };
  const { parts } = await coverage({ ...services, actor }, [mirroredDevices, mirroredProtection]);
  return parts.some(
    ({ switchedOff, lastError, doubted, asOf, everySeconds }) =>
      !switchedOff &&
      lastError === null &&
      doubted === null &&
      (asOf === null || ageOf(Date.parse(asOf), services.now()) > 2 * everySeconds * SECOND),
  );
}
