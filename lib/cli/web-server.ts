import { once } from "node:events";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { SECOND } from "@/lib/model/time/time";
import { resolveCallerAddress } from "@/lib/server/core/http/caller-address";
import { createHttpServer, refusePageBody } from "@/lib/server/core/http/http-server";
import type { Services } from "@/lib/server/core/services";
import type { Settings } from "@/lib/server/core/settings";
import { observeRequest } from "@/lib/server/core/telemetry/observe-request";
import { explainListenError } from "./listen";
import type { NextHandler } from "./next";

/** A pipelined response that is still queued emits no `close` when its connection closes. */
function endOf({ socket }: IncomingMessage, response: ServerResponse): Promise<void> {
  return new Promise((resolve) => {
    if (!response.socket) socket.once("close", resolve);
    response.once("close", () => {
      socket.off("close", resolve);
      resolve();
    });
  });
}

/** The HTTP server. It binds its port first, and queues requests until Next is ready. */
export class WebServer {
  readonly server: Server;
  private readonly inFlight = new Set<Promise<void>>();
  private announceReady: (handler: NextHandler) => void = () => undefined;

  constructor(private readonly settings: Settings) {
    const ready = new Promise<NextHandler>((resolve) => (this.announceReady = resolve));
    this.server = createHttpServer((request, response) => {
      resolveCallerAddress(request, settings.trustedProxies);
      const ended = endOf(request, response);
      this.inFlight.add(ended);
      void ended.then(() => this.inFlight.delete(ended));
      void ready.then((handle) => handle(request, response));
    });
  }

  async listen(): Promise<void> {
    const { port, host } = this.settings;
    await once(this.server.listen(port, host), "listening").catch((error: unknown) => {
      throw explainListenError(error, port, "PORT");
    });
  }

  /** Starts passing requests to Next, beginning with the queued ones. */
  serveWith(handle: NextHandler, services: Services, dev: boolean): void {
    const { requestScope, stopping, log } = services;
    this.announceReady((request, response) =>
      requestScope.run(observeRequest(services, request, response), async () => {
        if (stopping.signal.aborted) response.setHeader("Connection", "close");
        // Next's development tools post to addresses of their own.
        if (!dev && refusePageBody(request, response)) return;
        await handle(request, response).catch((error: unknown) => {
          log.error({ err: error }, "A request failed");
          response.destroy();
        });
      }),
    );
  }

  /** Waits for the requests in flight. Returns how many timed out and were cut off. */
  async close(): Promise<number> {
    const { drainMs, upstreamTimeoutMs } = this.settings;
    await delay(drainMs);
    // Long enough for a request that has just begun to wait on the upstream.
    const timeout = delay(upstreamTimeoutMs + 5 * SECOND, undefined, { ref: false });
    // Keep the port open while draining, so that a load balancer sees "not ready" instead of a
    // refused connection.
    await Promise.race([Promise.all(this.inFlight), timeout]);
    this.server.close();
    await Promise.race([Promise.all(this.inFlight), timeout]);
    const cutOff = this.inFlight.size;
    this.server.closeAllConnections();
    return cutOff;
  }
}
