import type { ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { Refusal } from "@/simulator/http/refusal";
import type { FaultName } from "./faults";

export interface Exchange {
  status: number | undefined;
  outgoing: ServerResponse;
  /** Carries out the call, as without a fault. */
  handle: () => Promise<Response>;
  /** Ends after the fault's delay, or sooner if the faults are cleared. */
  delay: () => Promise<void>;
  /** Ends when the faults are cleared or the caller gives up. */
  hang: () => Promise<void>;
}

/** An effect that gives no response has dealt with the connection itself. */
type Effect = (exchange: Exchange) => Response | undefined | Promise<Response | undefined>;

const json = { "Content-Type": "application/json" };

const proxyPage = `<!doctype html>
<html><head><title>Gateway</title></head>
<body><h1>This site cannot be reached</h1><p>Contact your network administrator.</p></body></html>`;

function reset({ outgoing }: Exchange): undefined {
  if (outgoing.socket?.destroyed === false) outgoing.socket.resetAndDestroy();
}

async function hang(exchange: Exchange): Promise<undefined> {
  await exchange.hang();
  reset(exchange);
}

function error({ status = 500 }: Exchange): Response {
  return new Refusal(status, "The service could not complete the request.").toResponse();
}

function afterEffect(effect: Effect): Effect {
  return async (exchange) => {
    await exchange.handle();
    return effect(exchange);
  };
}

function* endlessList(): Generator<string | Buffer> {
  yield '{"items":[';
  const chunk = Buffer.from("{},".padEnd(1024 * 1024));
  for (;;) yield chunk;
}

export const faultEffects: Record<FaultName, Effect> = {
  down: reset,
  hang,
  hangAfterEffect: afterEffect(hang),
  error,
  errorAfterEffect: afterEffect(error),

  async slow({ delay, handle }) {
    await delay();
    return handle();
  },

  async slowAnswer({ delay, handle }) {
    const response = await handle();
    await delay();
    return response;
  },

  html: ({ status = 200 }) =>
    new Response(proxyPage, { status, headers: { "Content-Type": "text/html; charset=utf-8" } }),

  rateLimit() {
    const response = new Refusal(429, "Too many requests.").toResponse();
    response.headers.set("Retry-After", "1");
    return response;
  },

  async cutOff({ handle, outgoing }) {
    const response = await handle();
    const body = Buffer.from(await response.arrayBuffer());
    outgoing.writeHead(response.status, { ...json, "Content-Length": body.length });
    outgoing.write(body.subarray(0, body.length >> 1), () => outgoing.destroy());
    return undefined;
  },

  nullBody: ({ status = 200 }) => new Response("null", { status, headers: json }),

  endless({ outgoing, hang }) {
    outgoing.writeHead(200, json);
    Readable.from(endlessList()).pipe(outgoing);
    void hang().then(() => outgoing.destroy());
    return undefined;
  },

  // The target is on this server, so a client that follows it shows up in the call log.
  redirect: ({ status = 302 }) =>
    new Response(null, { status, headers: { Location: "/rest/redirected" } }),
};
