import { z } from "zod";
import { dottedCode, mfaMethod, type Verdict } from "@/lib/model/mfa/mfa";
import { explainedPolicy, type MfaPolicy } from "@/lib/model/mfa/policy";
import { isUpstreamProblem, unreadableResponse, UpstreamProblem } from "@/lib/upstream/failure";
import { flag, optionalFields, text } from "@/lib/upstream/lenient";
import { errorCodeIn, type UpstreamResponse } from "@/lib/upstream/response";
import { codes, explainCode, verdictFor } from "./errors";

const wirePolicy = z.object({
  username: text,
  email: text,
  hasPolicy: flag,
  policyResponse: optionalFields,
  isAllowedToAuthenticate: z.boolean(),
  isBlocked: flag,
  isInQuarantine: flag,
  isInForgotToken: flag,
  isOverallocated: flag,
  isInOverallocated: flag,
});

export function readPolicy({ json }: UpstreamResponse, login: string): MfaPolicy {
  const wire = wirePolicy.safeParse(json).data;
  if (!wire) throw unreadableResponse("a policy");
  const offers = (method: string): boolean =>
    flag.parse(wire.policyResponse[method === "qrcode" ? "qrCode" : method]) === true;
  return explainedPolicy({
    username: wire.username ?? wire.email ?? login,
    email: wire.email,
    allowed: wire.isAllowedToAuthenticate,
    methods: mfaMethod.options.filter(offers),
    holds: {
      blocked: wire.isBlocked === true,
      quarantined: wire.isInQuarantine === true,
      overallocated: wire.isOverallocated === true || wire.isInOverallocated === true,
      forgotToken: wire.isInForgotToken === true,
      noPolicy: wire.hasPolicy === false,
    },
  });
}

const wireResult = z.object({ authenticationResult: text, pushResult: text });

/** Only the exact word authorizes, since `UNAUTHORIZED` contains it. */
export function readResult({ status, json }: UpstreamResponse): Verdict {
  const code = errorCodeIn(json);
  if (code) return verdictFor(code);
  const results = Object.values(wireResult.safeParse(json).data ?? {}).filter(Boolean);
  if (results.length === 0 || status === 202) throw unreadableResponse("a verdict");
  if (results.every((result) => result === "AUTHORIZED")) return { state: "authorized" };
  return { state: "denied", whose: "user", message: "The service did not authorize the user." };
}

export function codeOf(error: unknown): string | undefined {
  return isUpstreamProblem(error) ? error.failure.code : undefined;
}

/** An error with a code is the service's response. Any other is a call that failed. */
export function refusalAsVerdict(error: unknown): Verdict {
  const code = codeOf(error);
  if (code === undefined) throw explained(error);
  return verdictFor(code);
}

/** Rewrites an error in Parapet's own words, if it has a known code. */
export function explained(error: unknown): unknown {
  if (!isUpstreamProblem(error)) return error;
  const { code, status, gettingToken, message } = error.failure;
  const hint = "MFA calls need an MFA licence, and an access ID with read and write rights.";
  const words =
    code !== undefined
      ? `${explainCode(code).message} (${dottedCode(code)})`
      : status === 403 && !gettingToken
        ? `${message} ${hint}`
        : message;
  return new UpstreamProblem({ ...error.failure, message: words });
}

function pendingFor(code: string | undefined): Verdict {
  return { state: "pending", progress: code === codes.pushReached ? "reached" : "sent" };
}

const isPending = (code: string | undefined): boolean =>
  code === codes.pushSent || code === codes.pushReached;

/** A push that still waits is a 202 with a body like an error's, or one of two codes under any status. */
export async function readPush(poll: Promise<UpstreamResponse>): Promise<Verdict> {
  try {
    const response = await poll;
    const code = errorCodeIn(response.json);
    return response.status === 202 || isPending(code) ? pendingFor(code) : readResult(response);
  } catch (error) {
    if (!isUpstreamProblem(error) || error.failure.gettingToken) throw error;
    const { code, status, message } = error.failure;
    if (isPending(code)) return pendingFor(code);
    const verdict = code === undefined ? undefined : verdictFor(code);
    if (verdict && (verdict.state === "expired" || code === codes.pushDenied)) return verdict;
    if (status !== 403) throw explained(error);
    return verdict ?? { state: "failed", whose: "service", message };
  }
}
