import fc from "fast-check";
import { expect, test } from "vitest";
import { addressOrder, parseNetwork } from "@/lib/model/address";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { isProblem } from "@/lib/model/problem";
import { fold } from "./fold";
import { parseSearch, tokensOf } from "./parse";
import { quote } from "./tokens";

const parse = (query: string) => parseSearch(query, incidentList, { now: 0, me: "a@corp.example" });

test.for([
  ["sevrity:high", 'there is no field "sevrity". Did you mean "severity"?'],
  ["colour:red", "Use one of: status, severity, score"],
  ["status:clsed", 'status is never "clsed". Did you mean "closed"?'],
  ["status:", "status: needs a value"],
  ["score:high", 'score takes a number, as in score:>5, and "high" is not one'],
  ["after:2026-02-30", '"2026-02-30" is not one'],
  ["after:01/02/2026", "after takes a time such as 2026-03-01"],
  ['"open', "a quotation mark is not closed"],
  ["(a", "a bracket is not closed"],
  ["a)", "a closing bracket has no opening one"],
  ["a OR", "a word or a field is missing"],
  ["host:>m", 'host has no order, so ">m" cannot be compared'],
  ["address:10.20.4", "address takes an address, a network such as 10.20.4.0/23 or a beginning"],
  ["ip:10.20.4.0/33", '"10.20.4.0/33" is not one'],
  ["hash:5f1c…", "hash takes a hash in hexadecimal"],
  ["10.0.0.1 ".repeat(101), "limit of 100 terms"],
  ["x".repeat(2_001), "limit of 2,000 characters"],
  ["a ".repeat(101), "limit of 100 terms"],
  [`${"(".repeat(11)}a${")".repeat(11)}`, "limit of 10 levels of brackets"],
] as const)("mistake %# is named: %j", ([query, message]) => {
  expect(() => parse(query)).toThrow(message);
});

test.for([
  "fe80::1",
  "dead:beef::1",
  "::1",
  "aa:bb:cc:dd:ee:ff",
  "c:\\x(86)\\y",
  "d:/x",
  "10.0.0.1:443",
  "ws-1:22",
  "privilege::debug",
  "or",
  "-",
])("%s is a word", (word) => {
  expect(tokensOf(word, incidentList)).toMatchObject([{ type: "word", text: word }]);
});

test("any text is either a search or a 400 that names q", () => {
  const piece = fc.constantFrom(
    ...'()-" ,:*&\\é'.split(""),
    "OR",
    "&&",
    "status:",
    "host:",
    "score:",
    "after:",
    "new",
    ">5",
    ";",
    "ip:",
    "hash:",
    "10.0.0.1",
    "::1",
    "/24",
    "CVE-2024-3094",
    "https://a.example",
  );
  const text = fc.oneof(fc.string({ unit: piece }), fc.string({ unit: "binary" }));
  const outcome = (query: string) => {
    try {
      return parse(query).type;
    } catch (error) {
      return isProblem(error) ? `${error.body.status} ${error.body.field}` : error;
    }
  };
  const property = fc.property(
    text,
    (query) => void expect(["all", "any", "400 q"]).toContain(outcome(query)),
  );
  fc.assert(property, { seed: 1, numRuns: 3_000 });
});

test("a quoted value reads back as exactly that value", () => {
  const piece = fc.constantFrom(...'()-" ,:*&\\é“”<=>'.split(""), "OR", "none", "None", "ME", "a");
  const property = fc.property(fc.string({ unit: piece }), (value) => {
    expect(parse(`(rule:${quote(value)})`)).toMatchObject({
      of: [{ of: [{ field: "rule", conditions: [{ type: "equals", value: fold(value) }] }] }],
    });
  });
  fc.assert(property, { seed: 1, numRuns: 1_000 });
});

const indicator = fc.oneof(
  fc.ipV4(),
  fc.ipV6(),
  fc.uuid(),
  fc.stringMatching(/^[\da-f]{32}$/),
  fc.stringMatching(/^CVE-20\d\d-\d{4,6}$/),
  fc.stringMatching(/^hxxps:\/\/[a-z]{1,5}\[\.\]example\/\?a=\d,[a-m]$/),
);

test("a pasted list is any of its indicators, however they are parted", () => {
  const separator = fc.constantFrom(" ", ",", ", ", "; ", "\r\n", "\t");
  const list = fc.array(indicator, { minLength: 2, maxLength: 5 });
  const property = fc.property(list, separator, (items, between) => {
    // Without a space, a comma after a URL is part of it.
    fc.pre(between !== "," || !items.some((item) => item.startsWith("hxxp")));
    expect(tokensOf(items.join(between), incidentList)).toMatchObject([{ type: "list", items }]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a network holds exactly the addresses that share its first bits", () => {
  const number = fc.integer({ min: 0, max: 2 ** 32 - 1 });
  const dotted = (value: number) =>
    [24, 16, 8, 0].map((shift) => (value >>> shift) & 255).join(".");
  const bit = fc.integer({ min: 0, max: 31 });
  const property = fc.property(number, bit, bit, (address, prefix, flipped) => {
    const { first = "", last = "" } = parseNetwork(`${dotted(address)}/${prefix}`) ?? {};
    const other = addressOrder(dotted(address ^ (1 << (31 - flipped))));
    expect(first <= other && other <= last).toBe(flipped >= prefix);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
