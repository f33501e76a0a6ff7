import { expect, test } from "vitest";
import { blockedAddressOf, rangeWarning } from "./block-warnings";

const warningFor = (address: string, command = "blockAddress") => {
  const blocked = blockedAddressOf({ command, parameters: { address } });
  return blocked && rangeWarning(blocked);
};

test.for([
  ["0.0.0.0", "0.0.0.0 is not a host’s address"],
  ["0:0:0:0:0:0:0:0", ":: is not a host’s address"],
  ["127[.]8[.]0[.]1", "127.8.0.1 is a loopback address"],
  ["::ffff:127.0.0.1", "127.0.0.1 is a loopback address"],
  ["::1", "::1 is a loopback address"],
  ["255.255.255.255", "is the broadcast address"],
  ["ff02::1", "is a multicast address"],
  ["fe80::1", "is a link-local address"],
] as const)("blocking %s gets a warning", ([address, expected]) => {
  expect(warningFor(address)).toContain(expected);
});

test("an ordinary address gets no warning, and nor does lifting a block", () => {
  expect(warningFor("203.0.113.9")).toBeNull();
  expect(warningFor("127.0.0.1", "unblockAddress")).toBeNull();
});
