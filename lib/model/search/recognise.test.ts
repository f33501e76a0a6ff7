import fc from "fast-check";
import { expect, test } from "vitest";
import { recognise } from "./recognise";

const md5 = "44d88612fea8a8f36de82e1278abb02f";
const id = "0b7e1c52-9d3a-4f60-8c11-5a2e7d94b3f8";

test.each([
  [id, "id", id],
  [` (${id}).\n`, "id", id],
  [md5.toUpperCase(), "hash", md5],
  [md5 + md5, "hash", md5 + md5],
  ["203.0.113.9", "address", "203.0.113.9"],
  ["203[.]0[.]113(dot)9,", "address", "203.0.113.9"],
  ["203.0.113.9:443", "address", "203.0.113.9"],
  ["2001:DB8:0::1", "address", "2001:db8::1"],
  ["[2001:db8::1]:443", "address", "2001:db8::1"],
  ["00-1A-2B-3C-4D-5E", "mac", "001a2b3c4d5e"],
  ["001a.2b3c.4d5e", "mac", "001a2b3c4d5e"],
  ["cve‑2026‑900001", "cve", "CVE-2026-900001"],
  ["CVE-2026", "cve", "CVE-2026"],
  ["CORP\\zoë", "user", "CORP\\zoë"],
  ["<ana[@]corp[.]example>", "user", "ana@corp.example"],
])("%j is a %s", (typed, kind, value) => {
  expect(recognise(typed)).toEqual({ kind, value });
});

test.each([
  "FIN-LT-014",
  "203.0.113",
  "203.0.113.999",
  "44d88612fea8",
  `${md5}0`,
  "C:\\Users\\ana",
  "user:ana@corp.example",
  "-ana@corp.example",
  '"203.0.113.9"',
  "a b c d e f",
  "(beacon OR scan)",
])("%j is left as it was typed", (typed) => {
  expect(recognise(typed)).toEqual({ kind: "text", value: typed });
});

test("nothing that can be typed is refused", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (typed) => {
      expect(recognise(typed).value).toBeTypeOf("string");
    }),
  );
});
