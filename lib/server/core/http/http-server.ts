// The limits that hold before Next sees a request.
import {
  createServer,
  STATUS_CODES,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
} from "node:http";
import { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { problem, type Problem } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";

/** Room for the longest search in any script, once in the URL and once in the referrer. */
const HEADER_KB = 64;
const HEADER_SECONDS = 10;
const REQUEST_SECONDS = 120;
const PROBLEM_TYPE = "application/problem+json";

function problemOf(error: NodeJS.ErrnoException): Problem {
  switch (error.code) {
    case "HPE_HEADER_OVERFLOW":
      return problem(431, `The URL and headers are past the limit of ${HEADER_KB} kB.`);
    case "ERR_HTTP_REQUEST_TIMEOUT":
      return problem(
        408,
        `The limit is ${HEADER_SECONDS} s for the headers, and ${REQUEST_SECONDS} s for the whole request.`,
      );
    default:
      return problem(400, "The request is not valid HTTP.");
  }
}

export function createHttpServer(listener: RequestListener): Server {
  const latest = new WeakMap<Duplex, ServerResponse>();
  const server = createServer({
    maxHeaderSize: HEADER_KB * 1024,
    headersTimeout: HEADER_SECONDS * SECOND,
    requestTimeout: REQUEST_SECONDS * SECOND,
    connectionsCheckingInterval: SECOND,
    // Longer than a reverse proxy keeps an idle connection, so that it never reuses a closed one.
    keepAliveTimeout: 75 * SECOND,
  });
  server.on("request", (request, response) => {
    latest.set(request.socket, response);
    listener(request, response);
  });
  // Node's own response has no body, and so names no limit.
  server.on("clientError", (error, socket) => {
    const earlier = latest.get(socket);
    const answering = earlier?.headersSent && !(earlier.writableEnded && earlier.req.complete);
    // Browsers open spare connections, and would treat this as the response to their next request.
    const unused = socket instanceof Socket && socket.bytesRead === 0;
    if (socket.writable && !answering && !unused) {
      const { body } = problemOf(error);
      const head = `HTTP/1.1 ${body.status} ${STATUS_CODES[body.status] ?? ""}`;
      const lines = [head, `Content-Type: ${PROBLEM_TYPE}`, "Connection: close", ""];
      socket.write([...lines, JSON.stringify(body)].join("\r\n"));
    }
    socket.destroy();
  });
  return server;
}

function isForApi(target: string): boolean {
  // Both as written and with its dots resolved, whichever way Next reads it.
  return target.startsWith("/api/") && new URL(target, "http://host").pathname.startsWith("/api/");
}

/** No page takes a body, yet Next would hold one in memory for `proxy.ts`. True if it refused. */
export function refusePageBody(request: IncomingMessage, response: ServerResponse): boolean {
  const { method, headers, url = "" } = request;
  const isRead = method === "GET" || method === "HEAD";
  const hasBody = "transfer-encoding" in headers || Number(headers["content-length"]) > 0;
  if ((isRead && !hasBody) || isForApi(url)) return false;
  const { body } = problem(isRead ? 413 : 405, "A page is only read, and takes no body.");
  response.writeHead(body.status, { "Content-Type": PROBLEM_TYPE, Allow: "GET, HEAD" });
  response.end(JSON.stringify(body));
  return true;
}
