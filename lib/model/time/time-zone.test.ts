import { expect, test } from "vitest";
import { timeZoneError } from "./time-zone";

test.for([
  ["BST", "Use Europe/London"],
  ["est", "Use America/New_York"],
  ["CEST", "Use Europe/Berlin"],
  ["IST", "Europe/Dublin"],
  ["NET", "is an abbreviation"],
  ["Etc/GMT+5", "is 5 h behind UTC"],
  ["Mars/Olympus", "is not known"],
])("%s is refused: %s", ([name = "", reason]) => {
  expect(timeZoneError(name)).toContain(reason);
});

test("every zone that is offered is accepted, and so are plain short names", () => {
  const names = [...Intl.supportedValuesOf("timeZone"), "UTC", "utc", "CET", "Japan", "Iran"];

  expect(names.filter(timeZoneError)).toEqual([]);
});
