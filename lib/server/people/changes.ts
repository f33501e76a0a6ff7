// The one way by which a route changes a person or the security settings.
import { randomUUID } from "node:crypto";
import type { Transacting } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import {
  deleteChange,
  insertChange,
  storedChanges,
  type StoredChange,
} from "@/lib/db/people/security";
import type { AuditEvent } from "@/lib/model/audit/audit";
import { REQUEST_EXPIRES_AFTER } from "@/lib/model/operations/operation-rules";
import { clockActor } from "@/lib/model/people/actor";
import {
  changeTitle,
  type Change,
  type ChangeOutcome,
  type PendingChange,
} from "@/lib/model/people/people-changes";
import {
  checkChange,
  lostRight,
  makesLink,
  needsSecondAdmin,
} from "@/lib/model/people/people-rules";
import { problem } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";
import { PEOPLE_LOCK } from "@/lib/server/auth/people";
import { stepOfferFor } from "@/lib/server/auth/step-offer";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import { audited, type AuditNote } from "@/lib/server/core/audit/audited";
import { actorOf, type Context } from "@/lib/server/core/context";
import type { JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { digestOf, newSecret, type Storage } from "@/lib/server/core/sessions/credentials";
import { applyChange } from "./apply-change";
import { codeDigestOf, newCode } from "./links";
import { asManager } from "./team";

const EXPIRY_JOB = "change-lapse";

/** What the audit log calls a change once it is made. */
const appliedEvents: Record<Change["kind"], AuditEvent> = {
  invite: "person.invited",
  access: "person.accessChanged",
  disable: "person.disabled",
  enable: "person.enabled",
  reinvite: "person.linkIssued",
  reset: "person.linkIssued",
  unlink: "person.ssoReset",
  security: "security.changed",
  protectedDevices: "accountProfile.changed",
  containRule: "rule.changed",
  ruleCaps: "automation.changed",
};

const expiryOf = ({ requestedAt }: StoredChange): number => requestedAt + REQUEST_EXPIRES_AFTER;

async function waitingChanges({ db, now }: Storage): Promise<StoredChange[]> {
  return (await storedChanges(db)).filter((stored) => now() < expiryOf(stored));
}

async function waitingChange(storage: Storage, id: string): Promise<StoredChange> {
  const stored = (await waitingChanges(storage)).find((one) => one.id === id);
  if (stored) return stored;
  throw problem(404, "No such change is waiting. It has been decided, or has expired.");
}

function noteChange(note: AuditNote, change: Change, more: object = {}): Promise<void> {
  const details = { title: changeTitle(change), ...more };
  if ("email" in change) return note({ target: change.email, details });
  if (change.kind === "security") return note({ target: "security", details });
  if (change.kind !== "protectedDevices") {
    const target = change.kind === "containRule" ? change.id : null;
    return note({ target, details: { ...details, after: change.to } });
  }
  const [before, after] = [change.from, change.to].map((protectedDevices) => ({
    protectedDevices,
  }));
  return note({ account: change.account, details: { ...details, before, after } });
}

/**
 * Checks with the vendor that the admin can pass the second step, so that they cannot lock
 * themselves out.
 */
async function checkOwnSecondStep(context: Context, change: Change): Promise<void> {
  const account = change.kind === "security" && change.to.secondStepAccount;
  if (typeof account !== "string") return;
  await reachableAccounts(context.db, "all", account);
  await stepOfferFor(context, account, context.actor.email, context.address);
}

/** Stores a change until a second admin decides on it. Hold `PEOPLE_LOCK`. */
export async function holdChange(
  locked: Transacting<Context>,
  change: Change,
  linkDigest: string | null,
): Promise<void> {
  const { db, now, actor } = locked;
  const title = changeTitle(change);
  const twin = (await waitingChanges(locked)).find((one) => changeTitle(one.change) === title);
  if (twin)
    throw problem(409, `${twin.requestedBy} has asked for this already, and it is waiting.`);
  const stored = {
    id: randomUUID(),
    change,
    linkDigest,
    requestedBy: actor.email,
    requestedAt: now(),
  };
  await insertChange(db, stored);
  await scheduleJob(db, { kind: EXPIRY_JOB, subject: stored.id }, expiryOf(stored));
}

export async function requestChange(context: Context, change: Change): Promise<ChangeOutcome> {
  await noteChange(context.note, change);
  await checkOwnSecondStep(context, change);
  const outcome = await asManager(context, async (locked, team): Promise<ChangeOutcome> => {
    checkChange(team, change);
    const secret = makesLink(team, change) ? newSecret() : null;
    const digest = secret && digestOf(secret);
    // The token is in the fragment, which browsers send to no server and so to no log.
    const link = secret && `${context.settings.origins[0]}/join#${secret}`;
    if (needsSecondAdmin(team, change)) {
      await holdChange(locked, change, digest);
      return { state: "waiting", link };
    }
    await applyChange(locked, team, change, digest ? { digest, codeDigest: null } : null);
    return { state: "done", link };
  });
  if (outcome.state === "waiting")
    await context.note({ event: "change.requested", details: { waitsForSecondAdmin: true } });
  return outcome;
}

export async function pendingChanges(storage: Storage): Promise<PendingChange[]> {
  return (await waitingChanges(storage)).map((stored) => {
    const { id, change, requestedBy, requestedAt } = stored;
    return {
      id,
      change,
      requestedBy,
      requestedAt: toIso(requestedAt),
      lapsesAt: toIso(expiryOf(stored)),
    };
  });
}

/** The requester holds the link and the approver its code, so neither alone can use it. */
export async function approve(context: Context, id: string): Promise<{ code: string | null }> {
  const { change, requestedBy, linkDigest } = await waitingChange(context, id);
  await noteChange(context.note, change, { requestedBy });
  if (requestedBy === context.actor.email) throw problem(403, "Nobody approves their own change.");
  await checkOwnSecondStep(context, change);
  return asManager(context, async (locked, team) => {
    await waitingChange(locked, id);
    const requester = team.people.find(({ email }) => email === requestedBy);
    const lost = lostRight(requester, change);
    if (lost) throw problem(409, `${requestedBy}, who asked for this, ${lost}.`);
    checkChange(team, change);
    const code = newCode();
    const link = linkDigest ? { digest: linkDigest, codeDigest: codeDigestOf(code) } : null;
    const subject = { actor: actorOf(locked), via: "browser", address: locked.address } as const;
    const event = appliedEvents[change.kind];
    await audited(locked, { ...subject, event }, async (note) => {
      await noteChange(note, change, { requestedBy });
      await applyChange(locked, team, change, link);
    });
    await deleteChange(locked.db, id);
    return { code: link && code };
  });
}

export async function reject(context: Context, id: string): Promise<void> {
  const { change, requestedBy } = await waitingChange(context, id);
  await noteChange(context.note, change, { requestedBy });
  await asManager(context, async (locked) => {
    await waitingChange(locked, id);
    await deleteChange(locked.db, id);
  });
}

export function changeExpiryJob(services: Services): JobKind {
  return {
    name: EXPIRY_JOB,
    parallel: 1,
    async run({ subject: id, write }) {
      const stored = (await storedChanges(services.db)).find((one) => one.id === id);
      if (!stored) return null;
      if (services.now() < expiryOf(stored)) return expiryOf(stored);
      await audited(
        services,
        { event: "change.lapsed", actor: clockActor, via: "timer" },
        async (note) => {
          await noteChange(note, stored.change, { requestedBy: stored.requestedBy });
          await write(PEOPLE_LOCK, (trx) => deleteChange(trx, id));
        },
      );
      return null;
    },
  };
}
