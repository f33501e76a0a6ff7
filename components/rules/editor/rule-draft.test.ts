import { expect, test } from "vitest";
import { dayOf, draftOf, endOn, rebased } from "./rule-draft";

test.each([
  ["2026-01-10T09:00:00Z", "2026-04-10", "UTC", "2026-04-10T09:00:00.000Z"],
  ["2026-01-10T20:00:00Z", "2026-01-12", "Asia/Tokyo", "2026-01-11T20:00:00.000Z"],
  ["2026-01-10T22:30:00Z", "2026-04-10", "Europe/Berlin", "2026-04-10T10:30:00.000Z"],
])("at %s, a rule until %s in %s ends on that day", (now, day, zone, end) => {
  expect(endOn(day, Date.parse(now), zone)).toBe(end);
  expect(dayOf(Date.parse(end), zone)).toBe(day);
});

test("after a conflict, what was edited stays and the rest is the other person's", () => {
  const settings = { name: "Updater", q: "rule:a", reason: "Noise", expiresAt: null };
  const base = draftOf(
    { ...settings, accounts: ["A"], action: { kind: "contain" } },
    "me@corp.example",
  );
  const edited = { ...base, reason: "Ticket 7", accounts: ["A"], name: "Mine" };
  const theirs = { ...base, q: "rule:b", accounts: ["B"], name: "Theirs" };
  expect(rebased(edited, base, theirs)).toEqual({
    name: "Mine",
    q: "rule:b",
    accounts: ["B"],
    action: { kind: "contain" },
    reason: "Ticket 7",
    expiresAt: null,
  });
});
