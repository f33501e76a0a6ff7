import { findPerson } from "@/lib/db/people";
import type { StoredSchedule } from "@/lib/db/schedules";
import { syncStateOf } from "@/lib/db/sync-states";
import type { RecordKey } from "@/lib/model/list";
import { can, reaches, type AccountScope } from "@/lib/model/people";
import { problem } from "@/lib/model/problem";
import { counted } from "@/lib/model/words";
import { reachableAccounts } from "@/lib/server/connections/accounts";
import { servedDevices } from "@/lib/server/devices/lists";
import { mirroredDevices, mirroredProtection } from "@/lib/server/devices/mirror";
import { openList } from "@/lib/server/lists/answer-list";
import type { Context } from "@/lib/server/setup/context";
import type { Services } from "@/lib/server/setup/services";

function common(a: AccountScope, b: AccountScope): AccountScope {
  return a === "all" ? b : a.filter((account) => reaches(b, account));
}

/** A schedule acts as its owner, with what they may do now and never more than when they saved it. */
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
  const reached = targets.filter((target) => reaches(scope, target.account));
  const beyond = targets.length - reached.length;
  return {
    targets: reached,
    gaps:
      beyond > 0
        ? [`${counted(beyond, "device")} in accounts beyond its owner's reach went unscanned.`]
        : [],
  };
}

/** After downtime a search waits for the devices to be read again, or for that read to fail. */
export async function awaitsSync(
  { db, now }: Services,
  { scope, settings }: StoredSchedule,
): Promise<boolean> {
  if (settings.q === null) return false;
  const { accounts } = await reachableAccounts(db, scope);
  const keys = accounts.flatMap(({ id: account }) =>
    [mirroredDevices, mirroredProtection].map(
      ({ name }) => ({ account, resource: name, part: "pass" }) as const,
    ),
  );
  const states = await Promise.all(keys.map((key) => syncStateOf(db, key)));
  const tooOld = now() - 2 * mirroredDevices.passEveryMs;
  return states.some(({ succeededAt, trouble }) => trouble === null && (succeededAt ?? 0) < tooOld);
}
