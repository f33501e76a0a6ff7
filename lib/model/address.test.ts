import { expect, test } from "vitest";
import { parseAddress } from "./address";

test.each([
  ["10.20.4.7", "10.20.4.7"],
  ["010.020.004.007", "10.20.4.7"],
  [" 10.20.4[.]7:443 ", "10.20.4.7"],
  ["::ffff:10.20.4.7", "10.20.4.7"],
  ["::FFFF:a14:407", "10.20.4.7"],
  ["2001:0DB8:0007:0:0:0:0:0019", "2001:db8:7::19"],
  ["[2001:db8:7::19]:443", "2001:db8:7::19"],
  ["2001[:]db8[:]7[:][:]19", "2001:db8:7::19"],
  ["fe80::1%eth0", "fe80::1"],
])("%s is the address %s", (typed, address) => {
  expect(parseAddress(typed)).toBe(address);
});

test.each(["", "443", "10.20.4", "10.20.4.256", "0x7f.0.0.1", "00:1a:2b:3c:4d:5e", "ws-1"])(
  "%j is no address",
  (typed) => {
    expect(parseAddress(typed)).toBeNull();
  },
);
