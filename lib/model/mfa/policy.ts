import { z } from "zod";
import { mfaMethod, type MfaMethod } from "./mfa";

const reasonWords = {
  notFound: {
    scope: "everywhere",
    text: "The MFA service knows no user with this name or address.",
    remedy: "Check the spelling and the account, or try their e-mail address.",
  },
  blocked: {
    scope: "everywhere",
    text: "The user is blocked.",
    remedy:
      "Too many wrong passwords can do this. Find out why, then unblock them in the vendor’s console.",
  },
  quarantined: {
    scope: "everywhere",
    text: "The user is in quarantine, usually because the directory no longer has them.",
    remedy: "Put them back in the synchronised group, and synchronise the directory.",
  },
  overallocated: {
    scope: "everywhere",
    text: "The user is over the account’s licence count.",
    remedy: "Add licences, or remove users who have left.",
  },
  forgotToken: {
    scope: "everywhere",
    text: "The user is in forgot-token mode, so their password alone lets them in.",
    remedy: "If that is not expected, end it in the vendor’s console.",
  },
  noPolicy: {
    scope: "resource",
    text: "No policy lets this user into Parapet’s MFA resource, at least not from this address.",
    remedy: "Try their own address, or add their group to a policy that has the resource.",
  },
  refused: {
    scope: "resource",
    text: "The service refuses this user here, and does not say why.",
    remedy:
      "Look for a policy that denies access, or that has a time or place, in the vendor’s console.",
  },
} as const;
type ReasonKind = keyof typeof reasonWords;

export const mfaPolicy = z
  .object({
    username: z.string().nullable().describe("Null if there is no such user"),
    email: z.string().nullable(),
    allowed: z.boolean().describe("Whether they can sign in to Parapet's MFA resource"),
    methods: z.array(mfaMethod).describe("With another method, `password` is required as well"),
    forgotToken: z.boolean(),
    reasons: z.array(
      z.object({
        kind: z.string().describe(Object.keys(reasonWords).join(", ")),
        scope: z.enum(["everywhere", "resource"]).describe("Whether it holds for their VPN too"),
        blocks: z.boolean(),
        text: z.string(),
        remedy: z.string(),
      }),
    ),
  })
  .meta({ id: "MfaPolicy" });
export type MfaPolicy = z.infer<typeof mfaPolicy>;

export interface PolicyFacts extends Pick<MfaPolicy, "username" | "email" | "methods"> {
  allowed: boolean;
  /** The reasons that apply. */
  holds: Partial<Record<ReasonKind, boolean>>;
}

export function explainedPolicy({ holds, ...facts }: PolicyFacts): MfaPolicy {
  const reason = ([kind, words]: [
    string,
    (typeof reasonWords)[ReasonKind],
  ]): MfaPolicy["reasons"][0] => ({
    kind,
    blocks: kind !== "forgotToken",
    ...words,
  });
  const holding = new Map(Object.entries(holds));
  const reasons = Object.entries(reasonWords)
    .filter(([kind]) => holding.get(kind))
    .map(reason);
  const explained = reasons.some(({ blocks }) => blocks);
  if (!facts.allowed && !explained) reasons.push(reason(["refused", reasonWords.refused]));
  return {
    ...facts,
    allowed: facts.allowed && !explained,
    forgotToken: holds.forgotToken ?? false,
    reasons,
  };
}

/** The ways to test a login. The password alone serves only where nothing more is asked for. */
export function testableMethods({ methods, forgotToken }: MfaPolicy): MfaMethod[] {
  const second = methods.filter((method) => method !== "password");
  const passwordSuffices = forgotToken || (methods.includes("password") && second.length === 0);
  return passwordSuffices ? ["password", ...second] : second;
}

/** Null if a caller can be verified by push. */
export function whyNoCallerCheck({ allowed, methods }: MfaPolicy): string | null {
  if (!allowed)
    return "This user cannot sign in to Parapet’s MFA resource, so no push can be sent.";
  if (methods.includes("push") && !methods.includes("password")) return null;
  return "Verifying a caller needs a policy that allows a push without a password, and this user has none for Parapet’s MFA resource.";
}
