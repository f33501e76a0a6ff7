import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { Network } from "./exchange";

/** Sends each piece as a chunk of its own. */
async function answerOf(pieces: Uint8Array[], network: Network) {
  const server = createServer((_request, response) => {
    for (const piece of pieces) response.write(piece);
    response.end();
  }).listen(0, "127.0.0.1");
  onTestFinished(async () => {
    await network.close();
    server.close();
  });
  await once(server, "listening");
  const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const signal = new AbortController().signal;
  return (await network.exchange({ method: "GET", url, headers: {}, signal, peer: "the vendor" }))
    .text;
}

test("characters are whole wherever an answer is cut, and a byte order mark is dropped", async () => {
  const bytes = Array.from(Buffer.from("\uFEFFé東😀"), (byte) => Uint8Array.of(byte));

  expect(await answerOf(bytes, new Network())).toBe("é東😀");
});
