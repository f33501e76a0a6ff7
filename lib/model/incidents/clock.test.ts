import { expect, test } from "vitest";
import { defaultProfile } from "@/lib/model/accounts/profile";
import { meet, newClock, nextDue, reopen, withDueTimes } from "./clock";

const office = {
  ...defaultProfile,
  timeZone: "Europe/Berlin",
  businessHours: { days: [1, 2, 3, 4, 5], start: "09:00", end: "17:00" },
};
/** In June 2026, of which the 5th is a Friday. */
const june = (day: number, time: string) => Date.parse(`2026-06-0${day}T${time}+02:00`);
const ana = (at: number) => ({ at, by: "ana@corp.example" });

test("a reopened incident has the time that was left when it was closed", () => {
  let clock = withDueTimes(newClock(june(4, "16:50")), office, "critical");
  expect(nextDue(clock)).toEqual({ target: "acknowledge", dueAt: june(5, "09:05") });

  clock = meet(clock, office, "acknowledge", ana(june(5, "09:02")));
  expect(clock.acknowledge.seconds).toBe(720);
  expect(nextDue(clock)).toEqual({ target: "close", dueAt: june(5, "12:50") });

  clock = meet(clock, office, "close", ana(june(5, "09:50")));
  expect(clock.close.seconds).toBe(3_600);
  expect(nextDue(clock)).toBeUndefined();

  clock = withDueTimes(reopen(clock, june(5, "16:00")), office, "critical");
  expect(nextDue(clock)).toEqual({ target: "close", dueAt: june(8, "11:00") });
  expect(meet(clock, office, "close", ana(june(8, "09:30"))).close.seconds).toBe(9_000);
});

test("one that was closed late is as late when it is reopened", () => {
  let clock = withDueTimes(newClock(june(4, "09:00")), office, "critical");
  clock = meet(clock, office, "acknowledge", ana(june(4, "09:01")));
  clock = meet(clock, office, "close", ana(june(4, "15:00")));
  clock = withDueTimes(reopen(clock, june(5, "10:00")), office, "critical");
  expect(nextDue(clock)).toEqual({ target: "close", dueAt: june(4, "13:00") });
});
