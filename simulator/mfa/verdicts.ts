import type { Quirks } from "@/simulator/control/quirks";
import { MfaRefusal, refusal, type Reason } from "./refusal";
import { pushState, type Push } from "./transactions";

const pending = {
  sent: { code: "201045014", prose: "The push was sent." },
  received: { code: "201045015", prose: "The push was received by at least one device." },
};

export function verdict(
  quirks: Quirks,
  right: boolean,
  reason: Reason = "notAuthorized",
): Response {
  if (!right && !quirks.unauthorizedAs200) return refusal(reason).toResponse();
  return Response.json({ authenticationResult: right ? "AUTHORIZED" : "UNAUTHORIZED" });
}

export function pushVerdict(quirks: Quirks, push: Push): Response {
  const state = pushState(push);
  switch (state) {
    case "approved":
      return quirks.documentedPushResult
        ? verdict(quirks, true)
        : Response.json({ pushResult: "AUTHORIZED" });
    case "denied":
      return verdict(quirks, false, "denied");
    case "expired":
      return refusal(push.reachesPhoneAt <= push.expiresAt ? "unanswered" : "expired").toResponse();
    case "sent":
    case "received": {
      const { code, prose } = pending[state];
      // With prose under a 403, a client could not recognise a pending push.
      const detail = quirks.pendingAsProse && !quirks.pendingAs403 ? prose : code;
      const status = quirks.pendingAs403 ? 403 : 202;
      return new MfaRefusal(status, code, "Waiting for the user", detail).toResponse();
    }
  }
}
