import type { Quirks } from "@/simulator/control/quirks";
import type { Fields } from "@/simulator/incidents/records";
import { refusal, type Reason } from "./refusal";
import { activeForgotToken, methods, type Method, type User } from "./users";

function hasPolicyAt({ hasPolicy, onlyFrom }: User, origin = ""): boolean {
  const network = origin.replace(/(?<!\d)\d+$/, "0/24");
  return hasPolicy && (onlyFrom === null || onlyFrom === origin || onlyFrom === network);
}

function refusalReasonOf(user: User, hasPolicy: boolean): Reason | undefined {
  if (user.blocked) return "blocked";
  if (user.quarantined) return "quarantined";
  if (user.overallocated) return "overallocated";
  return hasPolicy ? undefined : "noPolicy";
}

export function policyResult(user: User, origin: string | undefined, quirks: Quirks): Fields {
  const hasPolicy = hasPolicyAt(user, origin);
  return {
    username: user.username,
    email: user.email,
    hasPolicy,
    policyResponse: Object.fromEntries(
      methods.map((method) => [method, hasPolicy && user.methods.includes(method)]),
    ),
    isInQuarantine: user.quarantined,
    isAllowedToAuthenticate: refusalReasonOf(user, hasPolicy) === undefined,
    isInSafeLocation: false,
    isInForgotToken: activeForgotToken(user) !== null,
    isBlocked: user.blocked,
    [quirks.overallocatedAsIn ? "isInOverallocated" : "isOverallocated"]: user.overallocated,
  };
}

/** For a call that carries no address, and so cannot be held to a network location. */
export function admit(user: User, hasPolicy = user.hasPolicy): void {
  const reason = refusalReasonOf(user, hasPolicy);
  if (reason) throw refusal(reason);
}

export function admitMethod(user: User, method: Method, origin: string | undefined): void {
  admit(user, hasPolicyAt(user, origin));
  if (method === "password") {
    const alone = user.methods.length > 0 && user.methods.every((one) => one === "password");
    if (!alone && !activeForgotToken(user)) throw refusal("passwordNotEnough");
    return;
  }
  if (!user.methods.includes(method)) throw refusal("methodNotAllowed");
  if (user.tokenBlocked) throw refusal("tokenBlocked");
}
