import { expect, test } from "vitest";
import type { RiskSetting } from "@/lib/model/risk/risk";
import { reviewOf } from "./risk-draft";

const patches: RiskSetting = {
  factor: "criticalPatchesPending",
  enabled: true,
  severity: "high",
  recommendedSeverity: "high",
  threshold: 30,
  supported: true,
};

test("only the members that differ are sent, and each is told in words", () => {
  const draft = { criticalPatchesPending: { enabled: true, threshold: " 1" } };
  expect(reviewOf([patches], draft)).toEqual({
    changes: [{ factor: "criticalPatchesPending", threshold: 1 }],
    differences: [
      {
        factor: "criticalPatchesPending",
        field: "Days allowed to install a patch",
        before: "30 days",
        after: "1 day",
      },
    ],
    fieldErrors: new Map(),
  });
});

test.each([
  ["someone else has made it", patches, { severity: "high" as const }],
  ["it is the same number", patches, { threshold: "030" }],
  ["the product has lost the factor", { ...patches, supported: false }, { enabled: false }],
])("an edit is no change if %s", (_, setting, edit) => {
  expect(reviewOf([setting], { criticalPatchesPending: edit }).changes).toEqual([]);
});

test.each([
  ["", "It must be a whole number of days."],
  ["1.5", "It must be a whole number of days."],
  ["soon", "It must be a whole number of days."],
  ["-1", "It must be at least 0."],
  ["3651", "It must be at most 3,650."],
])("a threshold of %j is refused", (threshold, fieldError) => {
  const { changes, fieldErrors } = reviewOf([patches], { criticalPatchesPending: { threshold } });
  expect(changes).toEqual([]);
  expect(fieldErrors).toEqual(new Map([["criticalPatchesPending", fieldError]]));
});
