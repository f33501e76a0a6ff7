import { expect, test } from "vitest";
import { scanOptions } from "@/lib/model/tasks/scan";
import { minuteChoices, scanDefaults, scanDraftOf, scanInputOf } from "./scan-draft";

const draft = scanDraftOf(scanDefaults);

test("lists are read one entry a line, without blank lines", () => {
  const input = scanInputOf({ ...draft, scope: "specifiedItems", items: " C:\\A \n\nD:\\" });
  expect(scanOptions.parse(input).items).toEqual(["C:\\A", "D:\\"]);
});

test("specified items with none given is an error of that field", () => {
  const input = scanInputOf({ ...draft, scope: "specifiedItems", items: " \n" });
  expect(scanOptions.safeParse(input).error?.issues).toMatchObject([
    { path: ["items"], message: "needs at least one file or folder" },
  ]);
});

test("items that were typed for another scope are not sent", () => {
  expect(scanInputOf({ ...draft, items: "C:\\A" }).items).toEqual([]);
});

test("an unusual length is offered among the usual ones", () => {
  const labels = minuteChoices([60, 2_880], 90).map(({ label }) => label);
  expect(labels).toEqual(["1 hour", "90 minutes", "2 days"]);
});
