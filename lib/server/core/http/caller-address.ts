import type { IncomingMessage } from "node:http";
import { parseAddress } from "@/lib/model/address";

const HEADER = "x-forwarded-for";

/**
 * Leaves one address in the header, before Next sees the request. Each trusted proxy added one
 * entry at the end; anything before those is the caller's own claim. Some gateways add the port.
 */
export function resolveCallerAddress(request: IncomingMessage, trustedProxies: number): void {
  const peer = request.socket.remoteAddress ?? "unknown";
  const forwarded = [request.headers[HEADER] ?? []].flat().join(",").split(",");
  const hops = [...forwarded.map((hop) => hop.trim()).filter(Boolean), peer];
  const claimed = hops[Math.max(0, hops.length - 1 - trustedProxies)] ?? "";
  request.headers[HEADER] = parseAddress(claimed) ?? parseAddress(peer) ?? peer;
}

export function callerAddress(headers: Headers): string {
  return headers.get(HEADER) ?? "unknown";
}
