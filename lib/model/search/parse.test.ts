import fc from "fast-check";
import { expect, test } from "vitest";
import { incidentList } from "@/lib/model/incident-list";
import { isProblem } from "@/lib/model/problem";
import { fold } from "./fold";
import { parseSearch } from "./parse";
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
  "or",
  "-",
])("%s is a word", (word) => {
  expect(parse(word)).toEqual({ type: "all", of: [{ type: "word", text: word }] });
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
  const piece = fc.constantFrom(...'()-" ,:*&\\é“”'.split(""), "OR", "none", "None", "ME", "a");
  const property = fc.property(fc.string({ unit: piece }), (value) => {
    expect(parse(`(rule:${quote(value)})`)).toMatchObject({
      of: [{ of: [{ field: "rule", conditions: [{ type: "equals", value: fold(value) }] }] }],
    });
  });
  fc.assert(property, { seed: 1, numRuns: 1_000 });
});
