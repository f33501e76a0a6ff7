import { z } from "zod";
import { listPage, listQuery, listRoute } from "@/lib/api/list-route";
import { route } from "@/lib/api/route";
import { limits } from "@/lib/model/limits";
import { isoTime } from "@/lib/model/lists/list";
import {
  grant,
  grantHours,
  grantList,
  grantWarning,
  identityCheck,
  DEFAULT_HOURS,
} from "@/lib/model/mfa/grant";
import { login, sixDigits, userPassword, verdict } from "@/lib/model/mfa/mfa";

const permission = "mfa:grant";

export const listGrants = listRoute({
  path: "/mfa/grants",
  summary: "The ledger of forgot-token access: who granted what to whom, why, and until when",
  permission,
  list: grantList,
  item: grant,
});

export const listAccountGrants = route({
  method: "GET",
  path: "/accounts/{account}/mfa/grants",
  summary: "One account's part of the ledger",
  permission,
  query: listQuery.omit({ account: true }),
  response: listPage(grant),
});

export const checkGrant = route({
  method: "POST",
  path: "/accounts/{account}/mfa/grants/check",
  summary: "What speaks against granting this user forgot-token access",
  permission,
  audit: "mfa.lookedUp",
  readsOnly: true,
  body: z.strictObject({ login }),
  response: z.object({
    username: z.string(),
    email: z.string().nullable(),
    warnings: z.array(grantWarning),
    needsAdmin: z.boolean(),
    callerVerified: z.boolean().describe("You verified them by push in the last 15 minutes"),
  }),
});

export const startGrant = route({
  method: "POST",
  path: "/accounts/{account}/mfa/grants",
  summary: "Begin a grant. A warning that is not acknowledged is a 409 that lists the `warnings`",
  permission,
  audit: "grant.started",
  body: z.strictObject({
    login,
    hours: grantHours.default(DEFAULT_HOURS),
    reason: z
      .string()
      .trim()
      .min(1, "is empty")
      .max(limits.commentCharacters, "is longer than 10,000 characters"),
    identityCheck,
    acknowledge: z
      .union([z.boolean(), z.array(grantWarning.shape.kind)])
      .default(false)
      .describe("True for any warning, or the kinds of those that were read"),
  }),
  response: grant.extend({ activationCode: z.string() }),
});

export const getGrant = route({
  method: "GET",
  path: "/accounts/{account}/mfa/grants/{id}",
  summary: "A grant, and how far it has come",
  permission,
  response: grant.extend({
    activationCode: z.string().nullable().describe("Only for whoever began it, while it is needed"),
  }),
});

export const verifyGrant = route({
  method: "POST",
  path: "/accounts/{account}/mfa/grants/{id}/verify",
  summary: "Give the verification code: with the user's password to grant, or without for a link",
  permission,
  audit: "grant.verified",
  body: z.strictObject({
    verificationCode: sixDigits,
    password: userPassword.min(1, "is empty").optional(),
  }),
  response: verdict.extend({
    link: z.string().optional().describe("Given once; it ends any earlier one"),
  }),
});

export const cancelGrant = route({
  method: "DELETE",
  path: "/accounts/{account}/mfa/grants/{id}",
  summary: "Give up a grant that has not been made yet, and its link",
  permission,
  audit: "grant.cancelled",
  response: grant,
});

const token = z.string().max(200).describe("The fragment of the link");

export const openGrantLink = route({
  method: "POST",
  path: "/forgot-token/open",
  summary: "For the user: what their link is for",
  permission: "public",
  audit: "grant.linkOpened",
  body: z.strictObject({ token }),
  response: z.object({
    username: z.string(),
    hours: z.number(),
    deadline: isoTime,
    secondsLeft: z.number().describe("Until the deadline, for a device whose clock is wrong"),
    triesLeft: z.number(),
  }),
});

export const redeemGrantLink = route({
  method: "POST",
  path: "/forgot-token/redeem",
  summary: "For the user: finish the grant with their password",
  permission: "public",
  audit: "grant.linkUsed",
  body: z.strictObject({ token, password: userPassword.min(1, "is empty") }),
  response: verdict.extend({ triesLeft: z.number(), until: isoTime.nullable() }),
});
