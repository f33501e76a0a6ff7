// Outbound proxy support, for vendor calls, webhooks and single sign-on.
import { Agent, type RequestOptions } from "node:https";
import type { Duplex } from "node:stream";
import { connect } from "node:tls";
import { Client } from "undici";
import { isLoopback } from "@/lib/model/connections/connection";

type Variables = Record<string, string | undefined>;

/** An entry is a host with its subdomains, and may have a port or start with `.` or `*.`. */
function isExempt({ hostname, port, protocol }: URL, noProxy: string): boolean {
  const names = [`.${hostname}`, `.${hostname}:${port || (protocol === "https:" ? 443 : 80)}`];
  const covers = (entry: string): boolean =>
    entry === "*" || names.some((name) => name.endsWith(entry.replace(/^(\*?\.)?/, ".")));
  return noProxy
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)
    .some(covers);
}

/** Null if the address is reached directly. */
export function proxyFor(url: URL, env: Variables = process.env): URL | null {
  const read = (name: string): string => env[name.toLowerCase()] ?? env[name] ?? "";
  const proxy = (url.protocol === "https:" && read("HTTPS_PROXY")) || read("HTTP_PROXY");
  if (!proxy || isLoopback(url.hostname) || isExempt(url, read("NO_PROXY"))) return null;
  return new URL(proxy.includes("://") ? proxy : `http://${proxy}`);
}

async function openTunnel(proxy: URL, authority: string, timeoutMs: number): Promise<Duplex> {
  const login = decodeURIComponent(`${proxy.username}:${proxy.password}`);
  const authorization = `Basic ${Buffer.from(login).toString("base64")}`;
  const client = new Client(proxy.origin);
  try {
    const { statusCode, socket } = await client.connect({
      path: authority,
      headers: { host: authority, ...(proxy.username && { "proxy-authorization": authorization }) },
      signal: AbortSignal.timeout(timeoutMs),
    });
    if (statusCode === 200) return socket;
    socket.on("error", () => undefined).destroy();
    throw Object.assign(new Error(`The proxy answered ${statusCode}`), { proxyStatus: statusCode });
  } finally {
    await client.destroy();
  }
}

/** For a library that uses Node's own client, which knows no proxy. */
export class TunnellingAgent extends Agent {
  constructor(private readonly tunnelTimeoutMs: number) {
    super();
  }

  override createConnection(
    options: RequestOptions,
    done: (error: Error | null, socket: Duplex) => void,
  ): undefined {
    // Node reads the socket only if there is no error.
    const fail: (error: Error, ...unread: never[]) => void = done;
    this.open(options).then((socket) => done(null, socket), fail);
  }

  private async open({ host, port, servername, ca }: RequestOptions): Promise<Duplex> {
    const authority = `${host?.includes(":") ? `[${host}]` : host}:${port}`;
    const proxy = proxyFor(new URL(`https://${authority}`));
    const socket = proxy ? await openTunnel(proxy, authority, this.tunnelTimeoutMs) : undefined;
    return connect({ host: host ?? undefined, port: Number(port), servername, ca, socket });
  }
}

/** The status with which a proxy refused a tunnel, if that is what the error is. */
export function proxyRefusalOf(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  if ("proxyStatus" in error) return Number(error.proxyStatus);
  // undici gives the status nowhere else.
  const status = /^Proxy response \((\d+)\)/.exec(error.message)?.[1];
  return status === undefined ? undefined : Number(status);
}
