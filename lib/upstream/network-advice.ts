// Failures to connect that an admin can fix, each with its cause and its remedy.
import { systemCodeOf } from "@/lib/model/problem";
import { proxyRefusalOf } from "./proxy";

const untrusted =
  /SELF_SIGNED_CERT|^UNABLE_TO_GET_ISSUER_CERT|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$|^CERT_UNTRUSTED$/;

export function isUntrustedCertificate(error: unknown): boolean {
  return untrusted.test(systemCodeOf(error) ?? "");
}

export function certificateAdvice(error: unknown): string | undefined {
  if (isUntrustedCertificate(error)) {
    return "Its certificate comes from an authority that Node does not trust, such as a private one or a proxy that inspects TLS. Set NODE_EXTRA_CA_CERTS to that authority's PEM file, in the environment and not in .env, and restart Parapet.";
  }
  switch (systemCodeOf(error)) {
    case "CERT_HAS_EXPIRED":
    case "CERT_NOT_YET_VALID":
      return "Its certificate has expired, or is not valid yet. Check this machine's clock, or have the certificate renewed.";
    case "ERR_TLS_CERT_ALTNAME_INVALID":
      return "Its certificate is for another host. Use the host name that the certificate was issued for.";
    default:
      return undefined;
  }
}

function proxyAdvice(status: number): string {
  if (status === 407) {
    return "The proxy wants a user name and password, or refused those given (407). Set HTTPS_PROXY to http://USER:PASSWORD@HOST:PORT.";
  }
  return status >= 500
    ? `The proxy could not connect to it (${status}). Check the address, or list the host in NO_PROXY.`
    : `The proxy refused to connect to it (${status}). Have the host allowed there, or list it in NO_PROXY.`;
}

/** Each of these comes before anything is sent. Undefined for any other error. */
export function networkAdvice(error: unknown): string | undefined {
  // undici wraps a certificate for the wrong host, if it came through a proxy.
  if (error instanceof Error && systemCodeOf(error) === "UND_ERR_PRX_TLS")
    return certificateAdvice(error.cause);
  const status = proxyRefusalOf(error);
  if (status !== undefined) return proxyAdvice(status);
  if (systemCodeOf(error) === "ERR_INVALID_URL")
    return "HTTPS_PROXY is not an address. Write it as http://HOST:PORT.";
  return certificateAdvice(error);
}
