import { z } from "zod";
import { id } from "@/lib/api/inputs";
import { route } from "@/lib/api/route";
import { device } from "@/lib/model/devices/device";
import { missingData } from "@/lib/model/lists/list";
import { grant } from "@/lib/model/mfa/grant";
import {
  login,
  mfaAttempt,
  originAddress,
  sixDigits,
  transaction,
  userPassword,
  verdict,
} from "@/lib/model/mfa/mfa";
import { mfaPolicy } from "@/lib/model/mfa/policy";

const permission = "mfa:test";
const user = z.strictObject({
  login,
  originIpAddress: originAddress.optional().describe("Tries a policy that has a network location"),
});
const password = userPassword.optional().describe("Needed if the user's policy has a password");

export const lookUpUser = route({
  method: "POST",
  path: "/accounts/{account}/mfa/policy",
  summary: "Whether a user can sign in, by which methods, and if not, why",
  permission,
  audit: "mfa.lookedUp",
  readsOnly: true,
  body: user,
  response: mfaPolicy,
});

export const getUserActivity = route({
  method: "GET",
  path: "/accounts/{account}/mfa/activity",
  summary: "The devices that a user is logged on to, and their latest tests and grants",
  permission,
  query: z.object({ username: login, email: login.optional() }),
  response: z.object({
    devices: z.array(device),
    namesakes: z.string().nullable().describe("Set if the name is logged on in several domains"),
    tests: z.array(mfaAttempt),
    grants: z.array(grant),
    incomplete: z.array(missingData).describe("Of the devices"),
  }),
});

export const testPassword = route({
  method: "POST",
  path: "/accounts/{account}/mfa/password",
  summary: "Test a login with a password alone",
  description: "A verdict is a 200 whatever it says: only the state `authorized` passes.",
  permission,
  audit: "mfa.tested",
  body: user.extend({ password: userPassword.min(1, "is empty") }),
  response: verdict,
});

export const testOtp = route({
  method: "POST",
  path: "/accounts/{account}/mfa/otp",
  summary: "Test a login with a one-time code",
  description: "A verdict is a 200 whatever it says: only the state `authorized` passes.",
  permission,
  audit: "mfa.tested",
  body: user.extend({ password, otp: sixDigits }),
  response: verdict,
});

export const startTransaction = route({
  method: "POST",
  path: "/accounts/{account}/mfa/transactions",
  summary: "Send a push, or make a QR code",
  permission,
  audit: "mfa.started",
  body: user.extend({ password, type: z.enum(["push", "qrcode"], "must be push or qrcode") }),
  response: transaction,
});

export const testQrCode = route({
  method: "POST",
  path: "/accounts/{account}/mfa/qrcode",
  summary: "Answer a QR code that you made, with the six digits that the phone shows",
  description: "A verdict is a 200 whatever it says: only the state `authorized` passes.",
  permission,
  audit: "mfa.tested",
  body: user.extend({
    password: userPassword.optional().describe("Ignored"),
    transactionId: id,
    code: sixDigits,
  }),
  response: verdict,
});

export const getTransaction = route({
  method: "GET",
  path: "/accounts/{account}/mfa/transactions/{id}",
  summary: "Poll a push or a caller check that you started. A failed poll is a 502 or 504",
  permission,
  response: transaction,
});

export const cancelTransaction = route({
  method: "DELETE",
  path: "/accounts/{account}/mfa/transactions/{id}",
  summary: "Stop waiting for a transaction. A push stays on the phone, and no longer counts",
  permission,
  audit: "mfa.cancelled",
  response: transaction,
});

export const startCallerCheck = route({
  method: "POST",
  path: "/accounts/{account}/mfa/caller-checks",
  summary: "Send a push whose details hold a reference that only the phone shows",
  description: "Poll it as a transaction.",
  permission,
  audit: "mfa.started",
  body: user,
  response: transaction,
});

export const giveReference = route({
  method: "POST",
  path: "/accounts/{account}/mfa/caller-checks/{id}/reference",
  summary: "Give the reference that the caller read out. The third wrong one ends the check",
  permission,
  audit: "mfa.referenceGiven",
  body: z.strictObject({
    reference: z
      .string()
      .transform((typed) => typed.replace(/[\s-]/g, "").toUpperCase())
      .pipe(z.string().regex(/^[A-Z\d]{6}$/, "must be six letters and digits")),
  }),
  response: transaction,
});
