// An HTTPS reverse proxy on loopback, with a certificate that lasts as long as the test.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request as forward } from "node:http";
import { createServer } from "node:https";
import { freePort } from "./command";

/** The address that the proxy says every caller has. */
export const proxiedCaller = "203.0.113.44";

/** A key and its certificate. */
export function selfSignedPem(host: string) {
  const command = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=${host} -keyout -`;
  return execFileSync("openssl", command.split(" "), { stdio: "pipe" });
}

export async function startReverseProxy() {
  const pem = selfSignedPem("localhost");
  const port = await freePort();
  let behind = "";
  const server = createServer({ key: pem, cert: pem }, (request, response) => {
    const forwardedFor = [request.headers["x-forwarded-for"] ?? [], proxiedCaller]
      .flat()
      .join(", ");
    const headers = {
      ...request.headers,
      "x-forwarded-for": forwardedFor,
      "x-forwarded-proto": "https",
    };
    const onward = forward(
      behind + request.url,
      { method: request.method, headers },
      (upstreamResponse) =>
        upstreamResponse.pipe(
          response.writeHead(upstreamResponse.statusCode ?? 502, upstreamResponse.headers),
        ),
    );
    request.pipe(onward.on("error", () => response.destroy()));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `https://localhost:${port}`,
    forwardTo: (url: string) => void (behind = url),
    stop: () => void server.close().closeAllConnections(),
  };
}
