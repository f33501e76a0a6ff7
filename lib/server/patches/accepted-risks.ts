import { randomUUID } from "node:crypto";
import type { Acceptance } from "@/lib/api/risk/fixes";
import { keyOf } from "@/lib/db/engine/columns";
import { inTransaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import {
  acceptedRisksIn,
  acceptedRiskSource,
  findPatchFor,
  noteAcceptanceChange,
  pruneAcceptedRisks,
  saveAcceptedRisk,
  withdrawAcceptedRisk,
} from "@/lib/db/patches/accepted-risks";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/lists/list";
import type { AcceptedRisk } from "@/lib/model/patches/accepted-risk";
import { invalid, problem } from "@/lib/model/problem";
import { canonicalValue } from "@/lib/model/watchlists/indicator";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import type { JobKind } from "@/lib/server/core/jobs/job";
import { ownCoverage, type ServedList } from "@/lib/server/core/lists/served-list";
import type { Services } from "@/lib/server/core/services";
import { RETENTION_PERIOD } from "@/lib/server/core/sync/resource";

const END_JOB = "accepted-risks.end";
const lockOf = (account: string): string => `accepted-risks:${account}`;

export const servedAcceptedRisks: ServedList<AcceptedRisk> = {
  source: acceptedRiskSource,
  coverage: ownCoverage,
  csv: ["account", "kind", "value", "name", "reason", "acceptedBy", "acceptedAt", "until"],
};

/** A CVE may be accepted before any patch names it. A patch is known only by the vendor's id. */
async function subjectOf(
  { db }: Context,
  account: string,
  { kind, value }: Acceptance,
): Promise<Pick<AcceptedRisk, "value" | "name">> {
  const patch = await findPatchFor(db, account, kind, value);
  if (kind === "patch") {
    if (!patch) throw invalid("value", "is not the id of a patch that is missing in this account");
    return { value: patch.patchId, name: patch.name };
  }
  const cve = patch ? value.toUpperCase() : canonicalValue("cve", value);
  if (cve === null) throw invalid("value", "is not a CVE, such as CVE-2026-12345");
  return { value: cve, name: cve };
}

function noteRisk({ note }: Context, { id, account, ...risk }: AcceptedRisk): Promise<void> {
  return note({ target: id, account, details: risk });
}

export async function acceptRisk(
  context: Context,
  account: string,
  acceptance: Acceptance,
): Promise<AcceptedRisk> {
  const { db, actor, now } = context;
  const { kind, reason, until } = acceptance;
  await reachableAccounts(db, actor.scope, account);
  if (until <= now()) throw invalid("until", "is in the past");
  const subject = await subjectOf(context, account, acceptance);
  const risk = await inTransaction(db, lockOf(account), async (trx) => {
    const acceptedAt = now();
    const inForce = await acceptedRisksIn(trx, account, acceptedAt);
    const earlier = inForce.find(
      (one) => one.kind === kind && keyOf(one.value) === keyOf(subject.value),
    );
    if (earlier)
      throw problem(
        409,
        `${earlier.acceptedBy} has accepted this already, until ${earlier.until.slice(0, 10)}. End that first.`,
      );
    if (inForce.length >= limits.acceptedRisks)
      throw problem(
        400,
        `An account has at most ${limits.acceptedRisks} accepted risks. End one first.`,
      );
    await scheduleJob(trx, { kind: END_JOB, subject: account }, until);
    const own = { id: randomUUID(), acceptedBy: actor.email, acceptedAt };
    return saveAcceptedRisk(trx, { account, kind, reason, until, ...subject, ...own });
  });
  await noteRisk(context, risk);
  return risk;
}

export async function endAcceptedRisk(
  context: Context,
  { account, id }: RecordKey,
): Promise<AcceptedRisk> {
  const risk = await inTransaction(context.db, lockOf(account), async (trx) => {
    const [found] = await acceptedRisksIn(trx, account, context.now(), { id });
    if (!found) throw problem(404, "There is no such accepted risk. It may have ended.");
    await withdrawAcceptedRisk(trx, found, context.now());
    return found;
  });
  await noteRisk(context, risk);
  return risk;
}

/** The lists go by the clock and do not wait for this. It tidies up, and makes open pages read again. */
export function acceptanceEndJob({ now }: Services): JobKind {
  return {
    name: END_JOB,
    parallel: 1,
    run: ({ subject: account, write }) =>
      write(lockOf(account), async (trx) => {
        const endedBy = now();
        await pruneAcceptedRisks(trx, account, endedBy - RETENTION_PERIOD);
        await noteAcceptanceChange(trx, account);
        const [next] = await acceptedRisksIn(trx, account, endedBy);
        return next ? Date.parse(next.until) : null;
      }),
  };
}
