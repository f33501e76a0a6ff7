import { once } from "node:events";
import { createServer } from "node:http";
import { connect, type AddressInfo, type Server } from "node:net";
import { onTestFinished } from "vitest";

/** Listens on loopback until the test ends, and returns the port. */
export async function listenForTest(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** Whatever host is asked for, its tunnels lead to one port on loopback. */
export async function startForwardProxy(targetPort: number) {
  const proxy = { status: 200, asked: [] as unknown[], host: "" };
  const server = createServer().on("connect", (request, socket) => {
    proxy.asked.push([request.url, request.headers["proxy-authorization"]]);
    socket.on("error", () => undefined).write(`HTTP/1.1 ${proxy.status} Status\r\n\r\n`);
    if (proxy.status !== 200) return void socket.end();
    socket.pipe(connect(targetPort, "127.0.0.1").on("error", () => undefined)).pipe(socket);
  });
  proxy.host = `127.0.0.1:${await listenForTest(server)}`;
  return proxy;
}
