import { z } from "zod";
import { sixDigits, transaction, userPassword } from "@/lib/model/mfa/mfa";
import type { MfaPolicy } from "@/lib/model/mfa/policy";

const stepMethod = z.enum(["push", "qrcode", "otp"]);
export type StepMethod = z.infer<typeof stepMethod>;

export const stepOffer = z.object({ methods: z.array(stepMethod), needsPassword: z.boolean() });
export type StepOffer = z.infer<typeof stepOffer>;

const password = userPassword.optional();

/**
 * It names neither a user nor a transaction: the server knows both, and does not trust the client
 * for them.
 */
export const stepRequest = z.discriminatedUnion("step", [
  z.object({ step: z.enum(["push", "qrcode"]), password }),
  z.object({ step: z.literal("otp"), password, code: sixDigits }),
  z.object({ step: z.literal("answer"), code: sixDigits }),
  z.object({ step: z.enum(["poll", "cancel"]) }),
]);
export type StepRequest = z.infer<typeof stepRequest>;

/** Neither field is there once the person is signed in. */
export const signInProgress = z.object({
  secondStep: stepOffer.optional(),
  verdict: transaction.omit({ id: true }).optional(),
});
export type SignInProgress = z.infer<typeof signInProgress>;

export function offerOf({ methods }: MfaPolicy): StepOffer {
  return {
    methods: stepMethod.options.filter((method) => methods.includes(method)),
    needsPassword: methods.includes("password"),
  };
}

/** Null if the person with this address can pass a second step. */
export function whyNoSecondStep(email: string, policy: MfaPolicy): string | null {
  // The helpdesk grants forgot-token mode, so it must not be a way past the second step.
  const disabledReason = policy.reasons.find(({ blocks }) => blocks) ?? policy.reasons[0];
  if (disabledReason) return disabledReason.text;
  if (![policy.email, policy.username].some((name) => name?.toLowerCase() === email)) {
    return "The MFA service takes this address for another user.";
  }
  return offerOf(policy).methods.length > 0
    ? null
    : "The user’s policy allows no push, QR code or one-time code.";
}
