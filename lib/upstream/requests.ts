// How a call, and the request for a token, are written on the wire.
import type { ConnectionSettings } from "@/lib/model/connections/connection";
import type { Addresses, Service } from "./addresses";
import { dialects } from "./dialects";
import type { Exchange } from "./exchange";
import { UpstreamProblem } from "./failure";

export interface Call {
  service: Service;
  method: Exchange["method"];
  /** Its parts, each of which is encoded. */
  path: readonly string[];
  query?: Record<string, string | number | boolean | undefined>;
  body?: object;
  /** Never retried, except when the access token was refused before the service saw the request. */
  once?: true;
  /** Values from the request's body that must be redacted from errors. */
  secrets?: readonly string[];
  /** A shorter timeout for the whole call, including queueing, the token and retries. */
  withinMs?: number | undefined;
}

type Written = Omit<Exchange, "signal" | "peer">;

function encodePart(part: string): string {
  // URL parsers resolve these even when they are encoded.
  if (part !== "." && part !== "..") return encodeURIComponent(part);
  const message = `"${part}" is not an id.`;
  throw new UpstreamProblem({ kind: "refused", status: 404, message, mayHaveActed: false });
}

/** The endpoint interface reads a span of time such as `[7,3]` only as it is written. */
function encodeValue(value: string | number | boolean): string {
  return encodeURIComponent(value).replace(/%5B(\d+)%2C(\d)%5D/g, "[$1,$2]");
}

export function callRequest(
  { dialect, apiKey }: ConnectionSettings,
  addresses: Addresses,
  call: Call,
  token: string,
): Written {
  const url = new URL([addresses[call.service], ...call.path.map(encodePart)].join("/"));
  url.search = Object.entries(call.query ?? {})
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${encodeValue(value)}`))
    .join("&");
  const headers = {
    Accept: "application/json",
    "Content-Type": "application/json",
    Authorization: `Bearer ${token}`,
    [dialects[dialect].keyHeader]: apiKey,
  };
  return { method: call.method, url, headers, body: call.body && JSON.stringify(call.body) };
}

export function basicCredentials({ accessId, accessPassword }: ConnectionSettings): string {
  return Buffer.from(`${accessId}:${accessPassword}`).toString("base64");
}

export function tokenRequest(
  addresses: Addresses,
  basic: string,
  audience: string | undefined,
): Written {
  const forAccount = audience ? `&audience=${encodeURIComponent(audience)}` : "";
  return {
    method: "POST",
    url: new URL(addresses.token),
    headers: {
      Accept: "application/json",
      "Content-Type": "application/x-www-form-urlencoded",
      Authorization: `Basic ${basic}`,
    },
    body: `grant_type=client_credentials&scope=api-access${forAccount}`,
  };
}
