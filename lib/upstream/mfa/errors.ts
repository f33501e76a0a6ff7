// Every error code of the MFA service. Many parts of it have a code of their own for the same thing.
import type { FailureCause } from "@/lib/model/connections/connection";
import { dottedCode, type Verdict, type ErrorSource } from "@/lib/model/mfa/mfa";

/** Each code is written without its dots and its leading 201. */
const sentences: Record<ErrorSource, Record<string, string>> = {
  user: {
    "005001": "The password or the code is wrong.",
    "005010 055001 085014 087001":
      "The service refused this user. Their token may be blocked after wrong codes.",
    "045003 045005":
      "The answer was not accepted. It may be mistyped, or belong to another request.",
    "005015 115014 115015": "The one-time code is not six digits.",
    "115016 115017": "The answer to the QR code is not six digits.",
    "115018 115019": "The verification code is not six digits.",
    "005019": "The user is blocked. An operator can unblock them in the vendor’s console.",
    "025012 045011 055007 055012 115009": "The service knows no user with this name or address.",
    "055006 085013 115008":
      "The user is in quarantine, usually because the directory no longer has them.",
    "045002": "The request ran out before it was answered.",
    "045014": "The push has been sent, and is waiting for an answer.",
    "045015": "The push has reached the phone, and is waiting for an answer.",
    "045016":
      "The push reached no phone. It may be offline, or have notifications off; try a QR code.",
    "045017": "Nobody answered the push in time.",
    "055008": "The push was denied on the phone.",
  },
  setup: {
    "005004": "The service does not offer this way of signing in here.",
    "005018": "This way of signing in is not available to users who come from a directory.",
    "005005 005014 005011":
      "The service cannot reach your directory gateway. Check that it is running and online.",
    "005006":
      "Your directory did not answer the gateway. Check the domain controller and the route to it.",
    "005007": "The directory’s settings lack an ID. Correct them in the vendor’s console.",
    "005008":
      "The directory’s settings lack a distinguished name. Correct them in the vendor’s console.",
    "005013 105006": "The gateway that the directory is assigned to does not exist.",
    "005012 105003 115007":
      "The account has no MFA resource with this id. Check the resource id in Parapet’s connection.",
    "055004 105004 115004 085012": "The account has no valid MFA licence.",
    "055005 105005 115005": "The account’s MFA licence has run out.",
    "055009 085015 115011":
      "The user is over the account’s licence count. Add licences, or remove users.",
    "085004": "The service knows no account with this id.",
    "085005 115001 105001":
      "Parapet’s credentials do not belong to this account, or may not make this request.",
    "085006 087004": "The service does not know the application that asked for the sign-in.",
    "085007": "The user’s group has no policy for the sign-in portal.",
    "085008": "The user’s group may not use this SAML application.",
    "085009": "The user’s policy asks for a stronger method than this one.",
    "085016": "The federation’s conditions or attributes are not all set.",
    "086001": "The account has no certificate to sign with.",
    "115006": "The account has no authentication settings yet.",
    "115010": "No policy covers this user and Parapet’s MFA resource.",
    "115012":
      "The service did not accept Parapet’s access token. Check the connection’s credentials.",
    "115013": "Parapet’s access ID is read-only. MFA calls need one with read and write rights.",
    "115020 115021": "The service did not accept the form of the activation code.",
    "115022": "The service did not accept the number of hours.",
    "045001 055002 055003 085001 085002 087002 105002 115002 115003":
      "The service could not make sense of Parapet’s request. Check the connection’s address and dialect.",
  },
  service: {
    "005002 045007 045010 105007": "The service could not prepare the request. Try again shortly.",
    "005003 045008": "The MFA service is unavailable for now. Try again shortly.",
    "005009": "The service could not prepare its request to your directory gateway.",
    "005016 005017 045004 085003 085011":
      "The service met an error that it does not explain. Try again shortly.",
    "035001": "One part of the service refused another.",
    "045006":
      "The service says that this request is past the point where it can be answered. Start again.",
    "045009": "The service could not make the content of the push or QR code.",
    "045012 055011": "The service has lost the details of this push. Send a new one.",
    "045013": "The service did not send the push. The user may have no phone enrolled.",
    "045018 055010": "The service does not know this request, or no longer does. Start again.",
    "085010 086002 086005":
      "The service is reconnecting to one of its own parts. Try again shortly.",
    "086003 086004 086006":
      "The service’s certificates or keys could not be used. Try again later.",
    "087003": "The service failed while handling SAML.",
  },
};

const known = new Map<string, { whose: ErrorSource; message: string }>(
  (["user", "setup", "service"] as const).flatMap((whose) =>
    Object.entries(sentences[whose]).flatMap(([codes, message]) =>
      codes.split(" ").map((code) => [`201${code}`, { whose, message }] as const),
    ),
  ),
);

export const codes = {
  pushSent: "201045014",
  pushReached: "201045015",
  pushDenied: "201055008",
  accessTokenRefused: "201115012",
} as const;

const expiries = ["201045002", "201045017"];
const causes = new Map<string, Verdict["cause"]>([
  ["201005010", "tokenBlocked"],
  ["201005019", "blocked"],
  ["201055006", "quarantined"],
  ["201085013", "quarantined"],
  ["201115008", "quarantined"],
]);
const undelivered = "201045016";
const notFound = ["201025012", "201045011", "201055007", "201055012", "201115009"];

export const meansNoSuchUser = (code: string | undefined): boolean => notFound.includes(code ?? "");

export function explainCode(code: string): { whose: ErrorSource; message: string } {
  const message = `The service answered with a code that Parapet does not know (${dottedCode(code)}).`;
  return known.get(code) ?? { whose: "service", message };
}

/** `denied` is the service's judgement of the user; `failed` means that it made none. */
export function verdictFor(code: string): Verdict {
  const explained = explainCode(code);
  const judged = explained.whose === "user" && code !== undelivered && !meansNoSuchUser(code);
  const state = expiries.includes(code) ? "expired" : judged ? "denied" : "failed";
  const cause = causes.get(code);
  return { state, code, ...explained, ...(cause && { cause }) };
}

export const noSuchUser = verdictFor("201115009");

const wrongAccount = ["201085004", "201085005", "201105001", "201115001"];
const unlicensed = [
  "201055004",
  "201055005",
  "201085012",
  "201105004",
  "201105005",
  "201115004",
  "201115005",
];

/** For a test of the connection. */
export function causeOfCode(code: string): FailureCause {
  if (wrongAccount.includes(code)) return "wrongAccount";
  if (unlicensed.includes(code)) return "notLicensed";
  return explainCode(code).whose === "service" ? "upstreamFault" : "setup";
}
