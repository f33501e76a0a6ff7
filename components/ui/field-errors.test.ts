import { expect, test } from "vitest";
import { invalid, problem } from "@/lib/model/problem";
import { errorSentence, errorSummary, fieldErrorsOf } from "./field-errors";

test.each([
  [invalid("at", "is in the past"), "at", undefined, "This is in the past."],
  [invalid("otp", "may hold only digits"), "otp", "The code", "The code may hold only digits."],
  [invalid("options.items.2", "is too long"), "options.items", "The list", "Entry 3 is too long."],
  [invalid("at", "is in the past"), "name", undefined, undefined],
  [problem(403, "Ask an admin.", { field: "q" }), "q", undefined, undefined],
  [problem(502, "The vendor failed."), "at", undefined, undefined],
])("a refusal becomes a sentence on its own field: %s", (error, path, subject, sentence) => {
  expect(errorSentence(fieldErrorsOf(error), path, subject)).toBe(sentence);
});

test("an error with no field on screen names its input", () => {
  const errors = { "options.allowedPrograms.1": "is too long", onExpiry: "is required" };
  expect(errorSummary(errors)).toBe("“Allowed programs” is too long. “On expiry” is required.");
});
