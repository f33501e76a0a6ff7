import { expect, test } from "vitest";
import { defaultProfile } from "@/lib/model/accounts/profile";
import { draftOf, formatMinutes, inputOf, parseMinutes } from "./profile-draft";

test.for([
  ["15 min", 15],
  ["4h", 240],
  [" 1 hour 30 minutes ", 90],
  ["1.5 H", 90],
  ["", null],
  ["4", Number.NaN],
  ["2 days", Number.NaN],
  ["-5 min", Number.NaN],
] as const)("the target %j is %d minutes", ([typed, minutes]) => {
  expect(parseMinutes(typed)).toBe(minutes);
});

test("a target is shown in hours and minutes", () => {
  expect([15, 90, 1_440, null].map(formatMinutes)).toEqual(["15 min", "1 h 30 min", "24 h", ""]);
});

test("hours that end at midnight come back from the form as they were", () => {
  const businessHours = { days: [0, 6], start: "00:00", end: "24:00" };
  const draft = draftOf({ ...defaultProfile, businessHours });

  expect(draft.businessHours.end).toBe("00:00");
  expect(inputOf(draft).businessHours).toEqual(businessHours);
});
