import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { fileURLToPath } from "node:url";
import type { Settings } from "@/lib/server/core/settings";

export type NextHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** `devServer` is for compiling pages on demand: Next takes its WebSocket for hot reloading. */
export async function startNext(
  { port, origins }: Settings,
  devServer?: Server,
): Promise<NextHandler> {
  const dev = devServer !== undefined;
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    NEXTAUTH_URL: origins[0],
    NEXT_TELEMETRY_DISABLED: "1",
  });
  const { default: next } = await import("next");
  // This code runs from dist/, one folder below the package.
  const dir = fileURLToPath(new URL("..", import.meta.url));
  const app = next({ dev, dir, port, hostname: "localhost", httpServer: devServer });
  await app.prepare();
  return app.getRequestHandler();
}
