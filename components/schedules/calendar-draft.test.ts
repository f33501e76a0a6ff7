import { expect, test } from "vitest";
import {
  calendarDraftOf,
  calendarInWords,
  draftedCalendar,
  newCalendarDraft,
} from "./calendar-draft";

const timeZone = "Europe/Berlin";

test.each([
  ["5 2 * * *", "Every day at 02:05"],
  ["0 22 * * 0,1,4", "Every week on Monday, Thursday and Sunday at 22:00"],
  ["30 0 31 * *", "Every month on the 31st at 00:30"],
  ["0 22 L * *", "Every month on the last day at 22:00"],
  ["0 */6 * * *", "Cron 0 */6 * * *"],
  ["0 22 1 * 1", "Cron 0 22 1 * 1"],
  ["0 22 1 6 *", "Cron 0 22 1 6 *"],
  ["0 22 * * 1-5", "Cron 0 22 * * 1-5"],
])("%s is put in words, and comes back from the form unchanged", (cron, words) => {
  const calendar = { at: null, cron, timeZone };
  expect(calendarInWords(calendar)).toBe(words);
  expect(draftedCalendar.parse(calendarDraftOf(calendar))).toEqual(calendar);
});

test("Sunday may be written as 7", () => {
  expect(calendarDraftOf({ at: null, cron: "0 1 * * 0,7", timeZone }).weekdays).toEqual([0]);
});

test("a single run is shown and sent as the wall time of its zone", () => {
  const calendar = { at: "2027-06-30T22:30:00.000Z", cron: null, timeZone };
  expect(calendarInWords(calendar)).toBe("Once, on Thu 1 Jul 2027, 00:30 GMT+2");
  expect(draftedCalendar.parse(calendarDraftOf(calendar)).at).toBe("2027-07-01T00:30");
});

test("what is missing is named by its field", () => {
  const draft = { ...newCalendarDraft(timeZone), weekdays: [], time: "" };
  expect(draftedCalendar.safeParse(draft).error?.issues).toMatchObject([
    { path: ["weekdays"], message: "needs at least one day" },
    { path: ["time"], message: "is missing" },
  ]);
});
