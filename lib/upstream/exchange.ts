import type { LookupFunction } from "node:net";
import { StringDecoder } from "node:string_decoder";
import { Agent, ProxyAgent, request, type Dispatcher } from "undici";
import { isLoopback } from "@/lib/model/connections/connection";
import { limits } from "@/lib/model/limits";
import { systemCodeOf } from "@/lib/model/problem";
import { capitalised } from "@/lib/model/text/words";
import { isUpstreamProblem, unreadableResponse, UpstreamProblem, type Failure } from "./failure";
import { networkAdvice } from "./network-advice";
import { proxyFor } from "./proxy";

export interface Exchange {
  method: "GET" | "POST" | "PATCH";
  url: URL;
  headers: Record<string, string>;
  body?: string | undefined;
  signal: AbortSignal;
  /** What messages call the other side, such as "the vendor". */
  peer: string;
  /** A limit on the response, in place of that on the vendor's. */
  maxBytes?: number;
}

export interface RawResponse {
  status: number;
  retryAfter: string | undefined;
  text: string;
}

interface NetworkOptions {
  /** Resolves the names of other machines, and may refuse one. */
  lookup?: LookupFunction;
}

/** Errors that come before a single byte of the request can have left. */
const neverConnected =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT|ERR_TLS_|ERR_SSL_WRONG)|CERT|UNABLE_TO_VERIFY/;

export function timedOut(peer: string, mayHaveActed: boolean): UpstreamProblem {
  const message = `${capitalised(peer)} did not answer in time.`;
  return new UpstreamProblem({ kind: "timeout", message, mayHaveActed });
}

function networkFailure(error: unknown, url: URL, peer: string): Failure {
  const code = systemCodeOf(error) ?? "unknown error";
  const unreachable = (rest: string): Failure => ({
    kind: "unreachable",
    message: `${capitalised(peer)} at ${url.host} cannot be reached${rest}`,
    mayHaveActed: false,
  });
  const advice = networkAdvice(error);
  if (advice) return unreachable(`. ${advice}`);
  if (neverConnected.test(code))
    return unreachable(`${proxyFor(url) ? " through the proxy" : ""} (${code}).`);
  const message = `The connection to ${peer} at ${url.host} broke (${code}).`;
  return { kind: "cutOff", message, mayHaveActed: true };
}

async function readText(
  body: AsyncIterable<Uint8Array>,
  peer: string,
  maxBytes: number = limits.upstreamResponseBytes,
): Promise<string> {
  // Decoded chunk by chunk, because one non-ASCII character would put megabytes on the slow path.
  const decoder = new StringDecoder();
  const pieces: string[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) {
      const { failure } = unreadableResponse(
        `within the limit of ${maxBytes / 1024 ** 2} MB`,
        peer,
      );
      throw new UpstreamProblem({ ...failure, tooLarge: true });
    }
    pieces.push(decoder.write(chunk));
  }
  return [...pieces, decoder.end()].join("").replace(/^\uFEFF/, "");
}

/** Single HTTP exchanges. It follows no redirect, which would carry the key to another host. */
export class Network {
  private readonly local = new Agent();
  private readonly direct: Dispatcher;
  private readonly proxies = new Map<string, Dispatcher>();

  constructor({ lookup }: NetworkOptions = {}) {
    this.direct = new Agent({ connect: lookup ? { lookup } : {} });
  }

  async exchange({ url, signal, peer, maxBytes, ...options }: Exchange): Promise<RawResponse> {
    if (signal.aborted) throw timedOut(peer, false);
    try {
      const response = await request(url, { ...options, signal, dispatcher: this.dispatcher(url) });
      const text = await readText(response.body, peer, maxBytes);
      const [retryAfter] = [response.headers["retry-after"]].flat();
      return { status: response.statusCode, retryAfter, text };
    } catch (error) {
      if (isUpstreamProblem(error)) throw error;
      if (error === signal.reason) throw timedOut(peer, true);
      throw new UpstreamProblem(networkFailure(error, url, peer));
    }
  }

  async close(): Promise<void> {
    const all = [this.local, this.direct, ...this.proxies.values()];
    await Promise.all(all.map((dispatcher) => dispatcher.destroy()));
  }

  private dispatcher(url: URL): Dispatcher {
    if (isLoopback(url.hostname)) return this.local;
    const proxy = proxyFor(url)?.href;
    if (proxy === undefined) return this.direct;
    const dispatcher = this.proxies.get(proxy) ?? new ProxyAgent(proxy);
    this.proxies.set(proxy, dispatcher);
    return dispatcher;
  }
}
