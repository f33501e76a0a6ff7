import { once } from "node:events";
import { createServer, get } from "node:https";
import { text } from "node:stream/consumers";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { listenForTest, startForwardProxy } from "@/testing/forward-proxy";
import { selfSignedPem } from "@/testing/reverse-proxy";
import { Network } from "./exchange";
import { networkAdvice } from "./network-advice";
import { proxyFor, TunnellingAgent } from "./proxy";

const pem = selfSignedPem("service.example");
const url = new URL("https://service.example/");

afterEach(() => void vi.unstubAllEnvs());

const startService = () =>
  listenForTest(
    createServer({ key: pem, cert: pem }, (_request, response) => response.end("hello")),
  );

async function useProxy(status: number) {
  const proxy = Object.assign(await startForwardProxy(await startService()), { status });
  vi.stubEnv("https_proxy", `http://ana:p%40ss@${proxy.host}`);
  vi.stubEnv("no_proxy", "");
  return proxy.asked;
}

async function throughAgent(address: URL, options = {}) {
  const request = get(address, { agent: new TunnellingAgent(10_000), ...options });
  return text((await once(request, "response"))[0]);
}

test.for([
  ["https://id.corp.example", "", true],
  ["https://id.corp.example", "other.example, CORP.example", false],
  ["https://id.corp.example", ".corp.example", false],
  ["https://corp.example", "*.corp.example", false],
  ["https://notcorp.example", "corp.example", true],
  ["https://corp.example", "corp.example:443", false],
  ["https://corp.example:8443", "corp.example:443", true],
  ["https://corp.example", "*", false],
  ["https://localhost:8443", "", false],
  ["http://corp.example", "", false],
] as const)("%s, with NO_PROXY=%s, is proxied: %s", ([address, NO_PROXY, isProxied]) => {
  const proxy = proxyFor(new URL(address), { HTTPS_PROXY: "proxy.example:3128", NO_PROXY });

  expect(proxy?.href).toBe(isProxied ? "http://proxy.example:3128/" : undefined);
});

test("Node's own client goes through the proxy with its password, but not to loopback", async () => {
  const asked = await useProxy(200);
  const local = new URL(`https://127.0.0.1:${await startService()}`);

  expect(await throughAgent(url, { ca: pem })).toBe("hello");
  expect(await throughAgent(local, { ca: pem, servername: url.hostname })).toBe("hello");
  expect(asked).toEqual([["service.example:443", "Basic YW5hOnBAc3M="]]);
});

test.for([
  [403, "The proxy refused to connect to it (403). Have the host allowed there"],
  [407, "Set HTTPS_PROXY to http://USER:PASSWORD@HOST:PORT"],
  [502, "The proxy could not connect to it (502)"],
  [200, "Set NODE_EXTRA_CA_CERTS"],
] as const)("after a proxy's %i, nothing was sent, and the remedy is named", async (example) => {
  const [status, advice] = example;
  await useProxy(status);
  const network = new Network();
  onTestFinished(() => network.close());
  const signal = new AbortController().signal;

  await expect(
    network.exchange({ method: "POST", url, headers: {}, signal, peer: "the vendor" }),
  ).rejects.toMatchObject({
    failure: { kind: "unreachable", mayHaveActed: false, message: expect.stringContaining(advice) },
  });
  expect(await throughAgent(url).catch(networkAdvice)).toContain(advice);
});
