import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import { inTransaction, type Db } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { findGrant, updateGrant, type GrantRow } from "@/lib/db/mfa/grants";
import { grantStateLabels, openStates, type GrantState } from "@/lib/model/mfa/grant";
import { problem } from "@/lib/model/problem";
import { HOUR } from "@/lib/model/time/time";
import type { JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";

const EXPIRY_JOB = "grant.expiry";

const grantCodes = z.object({
  activationCode: z.string(),
  verificationCode: z.string().optional(),
});
type GrantCodes = z.infer<typeof grantCodes>;

export function encryptCodes({ cipher }: Services, id: string, codes: GrantCodes): string {
  return cipher.seal(JSON.stringify(codes), id);
}

export function codesOf({ cipher }: Services, { id, sealedCodes }: GrantRow): GrantCodes {
  return fromJson(grantCodes, cipher.open(sealedCodes ?? "", id));
}

/** An ended grant keeps neither its codes nor its link. */
export function ended(state: GrantState, more: Partial<GrantRow> = {}): Partial<GrantRow> {
  return { state, deadline: null, sealedCodes: null, linkDigest: null, ...more };
}

export function isOpen({ state, deadline }: GrantRow, now: number): boolean {
  return openStates.includes(state) && now < (deadline ?? 0);
}

export function scheduleExpiry(db: Db, { id, deadline }: GrantRow): Promise<void> {
  return deadline === null
    ? Promise.resolve()
    : scheduleJob(db, { kind: EXPIRY_JOB, subject: id }, deadline);
}

const lockOf = (id: string): string => `grant:${id}`;

/** Changes a grant under a lock, starting from its current row. */
export function changeGrant(
  { db }: Services,
  id: string,
  change: (row: GrantRow) => Partial<GrantRow>,
): Promise<GrantRow> {
  return inTransaction(db, lockOf(id), async (trx) => {
    const row = await findGrant(trx, { id });
    if (!row) throw problem(404, "There is no such grant.");
    const changed = await updateGrant(trx, row, change(row));
    await scheduleExpiry(trx, changed);
    return changed;
  });
}

export function changeOpenGrant(
  services: Services,
  id: string,
  change: (row: GrantRow) => Partial<GrantRow>,
): Promise<GrantRow> {
  return changeGrant(services, id, (row) => {
    if (isOpen(row, services.now())) return change(row);
    const state = grantStateLabels[openStates.includes(row.state) ? "expired" : row.state];
    throw problem(409, `This grant is no longer open: ${state.toLowerCase()}.`);
  });
}

export function grantExpiryJob({ now }: Services): JobKind {
  return {
    name: EXPIRY_JOB,
    parallel: 4,
    run: ({ subject: id, write }) =>
      write(lockOf(id), async (trx) => {
        const row = await findGrant(trx, { id });
        if (!row?.deadline || row.deadline > now()) return row?.deadline ?? null;
        // A call that was begun and never answered may well have been carried out.
        const note = "Parapet stopped while the call was under way.";
        const lost = ended("unknown", { until: now() + row.hours * HOUR, note });
        await updateGrant(trx, row, row.state === "sending" ? lost : ended("expired"));
        return null;
      }),
  };
}
