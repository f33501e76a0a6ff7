// The other end of a webhook, on loopback.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  json: ReturnType<typeof JSON.parse>;
}

type Reply =
  | { status: number; headers?: Record<string, string>; after?: () => Promise<unknown> }
  | "hang";

export async function startReceiver() {
  const received: Received[] = [];
  const replies: Reply[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const { url: path = "", headers } = request;
    received.push({ path, headers, body, json: JSON.parse(body) });
    const reply = replies.shift() ?? { status: 200 };
    if (reply === "hang") return;
    await reply.after?.();
    response.writeHead(reply.status, reply.headers).end(`Echo of ${path}`);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    host,
    url: `http://${host}/hooks/secret-path`,
    received,
    titles: () => received.map(({ json }) => json.title),
    /** Queues replies for the next requests. After those, requests get 200. */
    answer: (...next: Reply[]) => void replies.push(...next),
    close: () => void server.close().closeAllConnections(),
  };
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;
