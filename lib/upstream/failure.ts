import { isProblem, problem, Problem } from "@/lib/model/problem";
import { capitalised } from "@/lib/model/text/words";

export interface Failure {
  kind: "unreachable" | "timeout" | "cutOff" | "unreadable" | "refused" | "serverError";
  /** One or more sentences for a person. */
  message: string;
  /** False only if the call surely changed nothing. */
  mayHaveActed: boolean;
  /** The upstream's own status. A proxy's page has none, whatever it was sent with. */
  status?: number;
  /** The MFA service's error code, without its dots. */
  code?: string | undefined;
  /** What the vendor itself said, which `message` quotes. */
  vendorText?: string;
  retryAfterMs?: number;
  /** Set if it was the request for a token that failed, and not the call itself. */
  gettingToken?: true;
  /** Set if the response was unreadable for its size, so that asking for less may work. */
  tooLarge?: true;
}

export class UpstreamProblem extends Problem {
  constructor(readonly failure: Failure) {
    super(problem(failure.kind === "timeout" ? 504 : 502, failure.message).body);
  }
}

export function isUpstreamProblem(error: unknown): error is UpstreamProblem {
  return isProblem(error) && "failure" in error;
}

/** Whether the service itself answered the call with one of these statuses. */
export function refusedWith(error: unknown, ...statuses: number[]): boolean {
  if (!isUpstreamProblem(error) || error.failure.gettingToken) return false;
  return statuses.some((status) => status === error.failure.status);
}

/**
 * Whether a write that threw this error certainly changed nothing. Parapet's own errors come before
 * the call.
 */
export function hadNoEffect(error: unknown): boolean {
  return isUpstreamProblem(error) ? !error.failure.mayHaveActed : isProblem(error);
}

/** Whether the same call may well succeed a little later. */
export function isTransient({ kind, status }: Failure): boolean {
  return kind !== "refused" || status === 429;
}

export function unreadableResponse(expected: string, peer: string = "the vendor"): UpstreamProblem {
  return new UpstreamProblem({
    kind: "unreadable",
    message: `${capitalised(peer)}'s response was not ${expected}.`,
    mayHaveActed: true,
  });
}

export function readOnlyHint({ status, gettingToken }: Failure): string {
  return status === 403 && !gettingToken
    ? " Changes need an access ID with read and write rights."
    : "";
}

/** Adds to the message whether the write may have had an effect. */
export function explainedWrite({ failure }: UpstreamProblem): UpstreamProblem {
  const effect = failure.mayHaveActed
    ? "It may have been applied all the same, so look before you send it again."
    : "Nothing was changed.";
  return new UpstreamProblem({
    ...failure,
    message: `${failure.message} ${effect}${readOnlyHint(failure)}`,
  });
}

export function isTooLarge(error: unknown): boolean {
  return isUpstreamProblem(error) && error.failure.tooLarge === true;
}

export function isRefusedQuery(error: unknown): boolean {
  return refusedWith(error, 400, 422);
}

/** For a read whose failure is shown beside the rest of a response, and does not replace it. */
export async function orFailure<Value>(
  read: Promise<Value>,
): Promise<{ value?: Value; failure: string | null }> {
  try {
    return { value: await read, failure: null };
  } catch (error) {
    if (!isUpstreamProblem(error)) throw error;
    return { failure: error.message };
  }
}
