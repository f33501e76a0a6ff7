import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { SECOND } from "@/lib/model/time";
import { settleCallerAddress } from "@/lib/server/http/caller-address";
import type { Settings } from "@/lib/server/setup/settings";
import { explainListenError } from "./listen";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const GRACE_ON_STOP = 5 * SECOND;

/** The HTTP server. It takes its port first, and holds early requests until Next is ready. */
export class WebServer {
  private readonly server: Server;
  private announceReady: (handler: Handler) => void = () => undefined;

  constructor(private readonly settings: Settings) {
    const ready = new Promise<Handler>((resolve) => (this.announceReady = resolve));
    this.server = createServer((request, response) => {
      settleCallerAddress(request, settings.trustedProxies);
      ready.then((handle) => handle(request, response)).catch(() => response.destroy());
    });
    // Longer than a reverse proxy keeps an idle connection, so that it never reuses a closed one.
    this.server.keepAliveTimeout = 75 * SECOND;
  }

  async listen(): Promise<void> {
    const { port, host } = this.settings;
    await once(this.server.listen(port, host), "listening").catch((error: unknown) => {
      throw explainListenError(error, port, "PORT");
    });
  }

  async startNext(dev: boolean): Promise<void> {
    const { port, origins } = this.settings;
    Object.assign(process.env, {
      NODE_ENV: dev ? "development" : "production",
      NEXTAUTH_URL: origins[0],
      NEXT_TELEMETRY_DISABLED: "1",
    });
    const { default: next } = await import("next");
    // This code runs from dist/, one folder below the package.
    const dir = fileURLToPath(new URL("..", import.meta.url));
    const app = next({ dev, dir, port, hostname: "localhost", httpServer: this.server });
    await app.prepare();
    this.announceReady(app.getRequestHandler());
  }

  /** Lets the requests under way finish, within reason. */
  async close(): Promise<void> {
    const closed = once(this.server.close(), "close");
    const closeIdle = setInterval(() => this.server.closeIdleConnections(), 50);
    await Promise.race([closed, delay(GRACE_ON_STOP, undefined, { ref: false })]);
    clearInterval(closeIdle);
    this.server.closeAllConnections();
  }
}
