import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";
import { MINUTE } from "@/lib/model/time/time";

export const mfaMethod = z.enum(["password", "otp", "qrcode", "push"]);
export type MfaMethod = z.infer<typeof mfaMethod>;

export const attemptMethod = z.enum([...mfaMethod.options, "callerCheck"]);
export type AttemptMethod = z.infer<typeof attemptMethod>;
export const methodLabels: Record<AttemptMethod, string> = {
  password: "Password",
  otp: "One-time code",
  qrcode: "QR code",
  push: "Push",
  callerCheck: "Caller check",
};

/** How long Parapet waits for a push. The vendor does not publish its own limit. */
export const PUSH_TTL = 2 * MINUTE;
/** How long a QR code can be answered, and a caller's reference be given. */
export const CHALLENGE_TTL = 5 * MINUTE;

export const login = z
  .string()
  .trim()
  .min(1, "is empty")
  .max(254, "is longer than 254 characters")
  .regex(/^\P{C}*$/u, "holds a character that cannot be seen")
  .refine((typed) => !typed.endsWith("\\"), "has no name after the domain")
  .describe("A user name, `DOMAIN\\name` or an e-mail address");

/** The service knows a user by name or by address, and never by domain. */
export function withoutDomain(typed: string): string {
  return typed.slice(typed.lastIndexOf("\\") + 1);
}

/** Text and never a number, which would lose its leading zeros. */
export const sixDigits = z
  .string('must be text, such as "012345"')
  .transform((typed) => typed.replace(/\s/g, ""))
  .pipe(z.string().regex(/^\d{6}$/, "must be six digits"));

export const originAddress = z.string().trim().pipe(z.ipv4("must be an IPv4 address"));
export const userPassword = z.string().max(1_024, "is longer than 1,024 characters");

export const errorSource = z.enum(["user", "setup", "service"]);
export type ErrorSource = z.infer<typeof errorSource>;
export const errorSourceLabels: Record<ErrorSource, string> = {
  user: "The user’s problem",
  setup: "A problem with the set-up",
  service: "The service’s problem",
};

export const verdictState = z.enum(["pending", "authorized", "denied", "expired", "failed"]);
export type VerdictState = z.infer<typeof verdictState>;

export const verdict = z
  .object({
    state: verdictState,
    code: z.string().optional().describe("The vendor's, such as `201005001`"),
    message: z.string().optional(),
    whose: errorSource.optional().describe("Whose problem it is"),
    cause: z
      .enum(["blocked", "quarantined", "tokenBlocked"])
      .optional()
      .describe("A state of the user that only an operator can change"),
    progress: z
      .enum(["sent", "reached", "approved"])
      .optional()
      .describe("Of a pending push. Only a caller check is pending once `approved`"),
  })
  .meta({ id: "Verdict" });
export type Verdict = z.infer<typeof verdict>;

/** Whether the user was refused for a reason other than a wrong password or code. */
export function isBarred({ cause }: Verdict): boolean {
  return cause === "blocked" || cause === "quarantined";
}

/** As the vendor's documentation and logs write it. */
export function dottedCode(code: string): string {
  return code.replace(/^(\d{3})(\d{3})(\d{3})$/, "$1.$2.$3");
}

export const transaction = verdict
  .extend({
    id: z.string().optional().describe("Absent if the vendor started none"),
    qr: z.string().optional().describe("What the QR code must encode; given once"),
    expires: isoTime.optional(),
    cancelled: z.boolean().optional().describe("It is `expired` because it was given up"),
    referenceAccepted: z.boolean().optional().describe("Of a caller check"),
  })
  .meta({ id: "Transaction" });
export type Transaction = z.infer<typeof transaction>;

export const mfaAttempt = z
  .object({
    id: z.string().describe("Not the transaction's, which only its starter learns"),
    timestamp: isoTime,
    method: attemptMethod,
    by: z.string(),
    state: verdictState,
    code: z.string().nullable(),
    message: z.string().nullable(),
  })
  .meta({ id: "MfaAttempt" });
export type MfaAttempt = z.infer<typeof mfaAttempt>;
