// The switch that pauses all rules, and their caps.
import type { Input, ResponseOf } from "@/lib/api/route";
import type { editAutomation, getAutomation } from "@/lib/api/rules";
import { readSecurity } from "@/lib/db/people/security";
import { readAutomation, updateAutomation } from "@/lib/db/rules/automation";
import { can } from "@/lib/model/people/people";
import { problem } from "@/lib/model/problem";
import { ruleCaps } from "@/lib/model/rules/rule";
import { toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { holdChange, pendingChanges } from "@/lib/server/people/changes";
import { withRulesLocked } from "./changes";

type Automation = ResponseOf<typeof getAutomation>;

export async function automationOf(context: Context): Promise<Automation> {
  const pending = (await pendingChanges(context)).flatMap(({ change }) =>
    change.kind === "ruleCaps" ? change.to : [],
  );
  return { ...(await readAutomation(context.db)), pendingCaps: pending.at(-1) ?? null };
}

/** Stopping is always safe, so an analyst may. Anything that lets rules do more needs an admin. */
export async function changeAutomation(
  context: Context,
  { paused, ...caps }: Input<typeof editAutomation>["body"],
): Promise<Automation> {
  const { actor, now, note } = context;
  if ((paused === false || Object.keys(caps).length > 0) && !can(actor, "rules:contain"))
    throw problem(403, "Only an admin may resume rules, or change their caps.");
  const details = await withRulesLocked(context, async (locked) => {
    const stored = await readAutomation(locked.db);
    const before = { paused: stored.paused, ...ruleCaps.parse(stored) };
    const to = ruleCaps.parse({ ...before, ...caps });
    const isHigher =
      to.devicesPerAccount > before.devicesPerAccount || to.devicesInAll > before.devicesInAll;
    const isHeld = isHigher && (await readSecurity(locked.db)).twoPersonRule;
    await (isHeld
      ? holdChange(locked, { kind: "ruleCaps", to }, null)
      : updateAutomation(locked.db, to));
    if (paused !== undefined && paused !== before.paused)
      await updateAutomation(locked.db, {
        paused,
        pausedBy: paused ? actor.email : null,
        pausedAt: paused ? toIso(now()) : null,
      });
    return {
      before,
      after: { paused: paused ?? before.paused, ...to },
      ...(isHeld && { waitsForSecondAdmin: true }),
    };
  });
  await note({ details });
  return automationOf(context);
}
