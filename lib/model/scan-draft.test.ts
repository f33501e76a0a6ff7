import { expect, test } from "vitest";
import { draftedScan, minuteChoices, scanDefaults, scanDraftOf } from "./scan-draft";

const draft = scanDraftOf(scanDefaults);

test("lists are read one entry a line, without blank lines", () => {
  const { options } = draftedScan({ ...draft, scope: "specifiedItems", items: " C:\\A \n\nD:\\" });
  expect(options?.items).toEqual(["C:\\A", "D:\\"]);
});

test("specified items with none given is a fault of that field", () => {
  expect(draftedScan({ ...draft, scope: "specifiedItems", items: " \n" })).toEqual({
    faults: { "options.items": "This needs at least one file or folder." },
  });
});

test("items that were typed for another scope are not sent", () => {
  expect(draftedScan({ ...draft, items: "C:\\A" }).options?.items).toEqual([]);
});

test("an unusual length is offered among the usual ones", () => {
  const labels = minuteChoices([60, 2_880], 90).map(({ label }) => label);
  expect(labels).toEqual(["1 hour", "90 minutes", "2 days"]);
});
