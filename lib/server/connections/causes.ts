import type { FailureCause } from "@/lib/model/connections/connection";
import type { Failure } from "@/lib/upstream/failure";
import { causeOfCode } from "@/lib/upstream/mfa/errors";

export const remedies: Record<FailureCause, string> = {
  unreachable: "Check the address, the firewall, and HTTPS_PROXY if this network needs one.",
  proxyPage: "Check that the address is the regional API host, and any proxy.",
  upstreamFault: "The problem is on the vendor's side. Try again later.",
  wrongAddress: "Check the address, the account id and, for MFA, the resource id.",
  wrongPassword:
    "Check the access ID and password, and that API access is switched on for the account.",
  wrongKey:
    "No service accepts the API key, in either dialect. Check the key, and then the account id.",
  wrongAccount: "The credentials are good, but not for this account id.",
  notLicensed: "Another service accepts these credentials, so this one is probably not licensed.",
  // The MFA service's own code has said what to do.
  setup: "",
};

/** The services refuse a key, an account and a missing licence alike, so what else works tells most. */
export function causeOf(failure: Failure, anotherServiceWorks: boolean): FailureCause {
  const { kind, status, gettingToken, code, vendorText = "" } = failure;
  if (kind === "unreachable" || kind === "timeout" || kind === "cutOff") return "unreachable";
  if (kind === "unreadable" || (kind === "serverError" && status === undefined)) return "proxyPage";
  if (kind === "serverError" || status === 429) return "upstreamFault";
  if (code !== undefined) return causeOfCode(code);
  if (status === 404) return "wrongAddress";
  if (gettingToken) return "wrongPassword";
  if (anotherServiceWorks) return "notLicensed";
  return /account/i.test(vendorText) && !/key|licen/i.test(vendorText)
    ? "wrongAccount"
    : "wrongKey";
}
