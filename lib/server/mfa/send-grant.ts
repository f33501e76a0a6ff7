import { toGrant, type GrantRow } from "@/lib/db/mfa/grants";
import { findPerson } from "@/lib/db/people/people";
import { GRANT_TRIES, needsAdmin } from "@/lib/model/mfa/grant";
import type { Verdict } from "@/lib/model/mfa/mfa";
import { can, canAccess } from "@/lib/model/people/people";
import { messageOf, problem } from "@/lib/model/problem";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import type { PublicContext } from "@/lib/server/core/context";
import { explainedWrite, isUpstreamProblem, hadNoEffect } from "@/lib/upstream/failure";
import { noteVerdict } from "./attempts";
import { changeGrant, changeOpenGrant, codesOf, ended } from "./grant-store";
import { warningsAbout } from "./grant-warnings";
import { costsGrantTry, withinGrantLimit } from "./limits";
import { mfaOf } from "./users";

/** Minutes pass between the first step and the last, and an attack may be found in them. */
async function disabledReasonNow(context: PublicContext, row: GrantRow): Promise<string | null> {
  const person = await findPerson(context.db, row.by);
  if (
    !person ||
    person.disabled ||
    !can(person, "mfa:grant") ||
    !canAccess(person.scope, row.account)
  ) {
    return "Whoever began this grant may no longer make one.";
  }
  const unseen =
    !needsAdmin(toGrant(row).warnings) && needsAdmin(await warningsAbout(context, row));
  return unseen
    ? "A high or critical incident has opened since this grant was begun. An admin must begin a new one."
    : null;
}

function afterVerdict(before: GrantRow, verdict: Verdict, now: number): Partial<GrantRow> {
  if (verdict.state === "authorized")
    return ended("granted", { until: now + before.hours * HOUR, note: null });
  const note = verdict.message ?? null;
  const unchanged = { state: before.state, deadline: before.deadline };
  if (!costsGrantTry(verdict)) return { ...unchanged, note };
  const tries = before.tries + 1;
  if (tries >= GRANT_TRIES) return ended("failed", { tries, note });
  const advice = "If the verification code or the hours were mistyped, replace the link.";
  return { ...unchanged, tries, note: before.linkDigest ? `${note ?? ""} ${advice}`.trim() : note };
}

/** Makes the one call. `sending` is stored first, so that two requests cannot both make it. */
export async function sendGrant(
  context: PublicContext,
  known: GrantRow,
  given: { password: string; verificationCode?: string },
): Promise<{ verdict: Verdict; row: GrantRow }> {
  const { now, settings } = context;
  const mfa = await mfaOf(context, known.account);
  const disabledReason = await disabledReasonNow(context, known);
  if (disabledReason) {
    await changeOpenGrant(context, known.id, () => ended("cancelled", { note: disabledReason }));
    throw problem(403, "This grant has been stopped. The helpdesk’s ledger says why.");
  }

  let before = known;
  await changeOpenGrant(context, known.id, (row) => {
    before = row;
    return { state: "sending", deadline: now() + settings.upstreamTimeoutMs + MINUTE };
  });
  const settle = (change: Partial<GrantRow>): Promise<GrantRow> =>
    changeGrant(context, known.id, () => change);
  const { username, hours } = before;
  const verdict = await withinGrantLimit(context, before, () =>
    mfa.forgotToken(username, {
      verificationCode: "",
      ...codesOf(context, before),
      ...given,
      hours,
    }),
  ).catch(async (error: unknown) => {
    const note = messageOf(error);
    const unsent = { state: before.state, deadline: before.deadline, note };
    await settle(
      hadNoEffect(error) ? unsent : ended("unknown", { until: now() + hours * HOUR, note }),
    );
    throw isUpstreamProblem(error) ? explainedWrite(error) : error;
  });
  const row = await settle(afterVerdict(before, verdict, now()));
  await noteVerdict(context.note, verdict, { hours });
  return { verdict, row };
}
