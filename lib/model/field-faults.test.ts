import { expect, test } from "vitest";
import { faultsOfRefusal } from "./field-faults";
import { invalid, problem } from "./problem";

test.each([
  [invalid("at", "is in the past"), { at: "This is in the past." }],
  [invalid("timeZone", "there is no such zone"), { timeZone: "There is no such zone." }],
  [invalid("options.items.2", "is too long"), { "options.items": "Entry 3 is too long." }],
  [problem(502, "The upstream failed."), {}],
  [null, {}],
])("a refusal becomes a sentence on its field: %s", (error, faults) => {
  expect(faultsOfRefusal(error)).toEqual(faults);
});
