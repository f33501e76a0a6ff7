// The helpdesk's side of forgot-token access.
import { randomInt, randomUUID } from "node:crypto";
import type { checkGrant, startGrant, verifyGrant } from "@/lib/api/mfa/grants";
import type { ResponseOf, Input } from "@/lib/api/route";
import { inTransaction } from "@/lib/db/engine/database";
import { findGrant, grantSource, insertGrant, toGrant, type GrantRow } from "@/lib/db/mfa/grants";
import type { RecordKey } from "@/lib/model/lists/list";
import { ACTIVATION_TTL, needsAdmin, type Grant, type GrantWarning } from "@/lib/model/mfa/grant";
import { can } from "@/lib/model/people/people";
import { invalid, problem } from "@/lib/model/problem";
import type { Context } from "@/lib/server/core/context";
import { ownCoverage, type ServedList } from "@/lib/server/core/lists/served-list";
import { hasVerified } from "./caller-check";
import { issueLink } from "./grant-links";
import {
  changeOpenGrant,
  codesOf,
  ended,
  isOpen,
  scheduleExpiry,
  encryptCodes,
} from "./grant-store";
import { warningsAbout } from "./grant-warnings";
import { requireGrantTry } from "./limits";
import { sendGrant } from "./send-grant";
import { existingUser } from "./users";

export const servedGrants: ServedList<Grant> = {
  source: grantSource,
  coverage: ownCoverage,
  csv: [
    "timestamp",
    "account",
    "username",
    "email",
    "by",
    "hours",
    "reason",
    "identityCheck",
    "state",
    "until",
    "note",
  ],
  moreCsv: { acknowledged: ({ warnings }) => warnings.map(({ text }) => text).join(" ") },
};

export async function reviewGrant(
  context: Context,
  account: string,
  login: string,
): Promise<ResponseOf<typeof checkGrant>> {
  const { user } = await existingUser(context, account, { login });
  const warnings = await warningsAbout(context, user);
  return {
    ...user,
    warnings,
    needsAdmin: needsAdmin(warnings),
    callerVerified: await hasVerified(context, user),
  };
}

function requireConsent(
  { actor }: Context,
  warnings: GrantWarning[],
  acknowledged: boolean | string[],
): void {
  const said = warnings.map(({ text }) => text).join(" ");
  if (needsAdmin(warnings) && !can(actor, "mfa:override")) {
    throw problem(403, `Only an admin can grant this user access. ${said}`, { warnings });
  }
  const isRead = ({ kind }: GrantWarning): boolean =>
    Array.isArray(acknowledged) ? acknowledged.includes(kind) : acknowledged;
  if (warnings.every(isRead)) return;
  throw problem(409, `Acknowledge these warnings to go on. ${said}`, {
    field: "acknowledge",
    warnings,
  });
}

export async function beginGrant(
  context: Context,
  account: string,
  { login, acknowledge, ...request }: Input<typeof startGrant>["body"],
): Promise<ResponseOf<typeof startGrant>> {
  const { username, email, warnings, callerVerified } = await reviewGrant(context, account, login);
  const id = randomUUID();
  await context.note({ details: { ...request, warnings: warnings.map(({ text }) => text) } });
  if (request.identityCheck === "callerCheck" && !callerVerified) {
    throw invalid(
      "identityCheck",
      "is callerCheck, and you have not verified this caller in the last 15 minutes",
    );
  }
  requireConsent(context, warnings, acknowledge);
  await context.note({ details: { grant: id, acknowledged: warnings.length > 0 } });

  const activationCode = String(randomInt(1_000_000)).padStart(6, "0");
  const at = context.now();
  const row = await inTransaction(context.db, `grant:${id}`, async (trx) => {
    const stored = await insertGrant(trx, {
      ...{ account, id, username, email, at, ...request },
      by: context.actor.email,
      warnings: JSON.stringify(warnings),
      state: "awaitingCode",
      tries: 0,
      deadline: at + ACTIVATION_TTL,
      until: null,
      note: null,
      sealedCodes: encryptCodes(context, id, { activationCode }),
      linkDigest: null,
    });
    await scheduleExpiry(trx, stored);
    return stored;
  });
  return { ...toGrant(row), activationCode };
}

async function storedGrant({ db, note }: Context, { account, id }: RecordKey): Promise<GrantRow> {
  const row = await findGrant(db, { account, id });
  if (!row) throw problem(404, "There is no such grant in this account.");
  await note({ target: row.username, details: { grant: id } });
  return row;
}

export async function grantWithCode(
  context: Context,
  key: RecordKey,
): Promise<Grant & { activationCode: string | null }> {
  const row = await storedGrant(context, key);
  // The code is a step of granting access, which a read-only token has no part in.
  const needed =
    row.by === context.actor.email && !context.token?.readOnly && isOpen(row, context.now());
  return { ...toGrant(row), activationCode: needed ? codesOf(context, row).activationCode : null };
}

export async function finishGrant(
  context: Context,
  key: RecordKey,
  { verificationCode, password }: Input<typeof verifyGrant>["body"],
): Promise<ResponseOf<typeof verifyGrant>> {
  const row = await storedGrant(context, key);
  if (row.by !== context.actor.email) {
    throw problem(403, `Only ${row.by}, who checked the user’s identity, can finish this grant.`);
  }
  await context.note({ details: { byLink: password === undefined } });
  if (password === undefined) {
    // A link that is made while the limit holds would spend its life refusing the user.
    await requireGrantTry(context, row);
    return { state: "pending", link: await issueLink(context, row.id, verificationCode) };
  }
  return (await sendGrant(context, row, { password, verificationCode })).verdict;
}

/** Anyone who may grant may also stop one. */
export async function abandonGrant(context: Context, key: RecordKey): Promise<Grant> {
  const { id } = await storedGrant(context, key);
  const note = `Cancelled by ${context.actor.email}.`;
  return toGrant(await changeOpenGrant(context, id, () => ended("cancelled", { note })));
}
