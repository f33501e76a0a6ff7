import { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { expect, test } from "vitest";
import { resolveCallerAddress } from "./caller-address";

test.for([
  ["203.0.113.8", 1, "203.0.113.8"],
  ["203.0.113.8:50412", 1, "203.0.113.8"],
  ["[2001:db8::7]:50412", 1, "2001:db8::7"],
  ["[2001:DB8:0::7]", 1, "2001:db8::7"],
  ["2001:db8::7:443", 1, "2001:db8::7:443"],
  ["198.51.100.1:1, 203.0.113.8:50412", 1, "203.0.113.8"],
  ["203.0.113.8:50412, 10.0.0.9:443", 2, "203.0.113.8"],
  ["203.0.113.8:50412", 0, "10.0.0.2"],
  ["unknown", 1, "10.0.0.2"],
] as const)("%s, behind %i proxies, is %s", ([forwarded, proxies, address]) => {
  const request = new IncomingMessage({ remoteAddress: "::ffff:10.0.0.2" } as Socket);
  request.headers["x-forwarded-for"] = forwarded;

  resolveCallerAddress(request, proxies);

  expect(request.headers["x-forwarded-for"]).toBe(address);
});
