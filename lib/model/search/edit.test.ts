import { expect, test } from "vitest";
import { incidentList } from "@/lib/model/incidents/incident-list";
import {
  carriesOver,
  confinedTo,
  narrowedBy,
  withoutPeriod,
  withPeriod,
  cleared,
  filterOf,
  isTicked,
  toggled,
} from "./edit";

test.each([
  ["", "severity", "high", "severity:high"],
  ["-status:closed", "severity", "high", "-status:closed severity:high"],
  ["severity:high lsass", "severity", "low", "lsass severity:high,low"],
  ["Severity:HIGH,low", "severity", "high", "severity:low"],
  ["a && severity:high && b", "severity", "high", "a b"],
  ["status:read", "status", "viewed", ""],
  ["-status:closed", "status", "closed", ""],
  ["NOT status:closed", "status", "new", "-status:closed,new"],
  ["a OR b", "severity", "high", "(a OR b) severity:high"],
  ["-(severity:low OR a)", "severity", "low", "-(severity:low OR a) severity:low"],
  ["host:FIN-*", "host", "Edge firewall", 'host:FIN-*,"Edge firewall"'],
  ["user:none", "user", "me", 'user:none,"me"'],
  ['"open', "severity", "high", '"open severity:high'],
])("in %j, toggling %s %s gives %j", (query, field, value, expected) => {
  expect(toggled(filterOf(query, incidentList, field), incidentList, value)).toBe(expected);
});

test.each([
  ["", []],
  ["status:new", ["new"]],
  ["-status:closed", ["new", "viewed"]],
  ["status:new OR lsass", []],
])("%j ticks %j", (query, expected) => {
  const filter = filterOf(query, incidentList, "status");
  const ticked = ["new", "viewed", "closed"].filter((one) => isTicked(filter, incidentList, one));
  expect(ticked).toEqual(expected);
});

test("clearing a facet leaves the rest of the search as it was typed", () => {
  const filter = filterOf('-status:closed "a  phrase" status:new score:>5', incidentList, "status");
  expect(cleared(filter)).toBe('"a  phrase" score:>5');
});

test.for([
  ["", "host:WS-1"],
  ["host:WS-1 beacon", "host:WS-1 beacon"],
  ["host:WS-2", "host:WS-2 host:WS-1"],
  ["beacon OR adware", "(beacon OR adware) host:WS-1"],
] as const)("a group narrows %j to %j", ([query, narrowed]) => {
  expect(narrowedBy(query, incidentList, "host:WS-1")).toBe(narrowed);
});

test("a period replaces the times that a search had, and can be taken off", () => {
  const period = { from: "2026-03-01T09:00:00.000Z", to: "2026-03-01T12:00:00.000Z" };
  const within = withPeriod("after:7d beacon", incidentList, period);

  expect(within).toBe("beacon after:2026-03-01T09:00Z before:2026-03-01T12:00Z");
  expect(withoutPeriod(within, incidentList)).toBe("beacon");
  expect(withoutPeriod("beacon OR adware", incidentList)).toBeNull();
});

test.for([
  ["", "device:pc"],
  ["beacon after:7d", "device:pc beacon after:7d"],
  ["beacon OR adware", "device:pc (beacon OR adware)"],
  ["beacon NOT", "device:pc beacon NOT"],
] as const)("on one device, %j is asked as %j", ([query, confined]) => {
  expect(confinedTo(query, incidentList, "device:pc")).toBe(confined);
});

test.for([
  ["CVE-2026-900001", true],
  ["-(host:WS-1 OR threatScore:>5)", true],
  ["host:WS-1 vendor:Example", false],
  ["id:a", false],
  ['"open', false],
] as const)("whether %j carries over to incidents is %j", ([query, carries]) => {
  expect(carriesOver(query, incidentList)).toBe(carries);
});

test("two indicators that are both required do not become a list when a filter changes", () => {
  const filter = filterOf("10.0.0.1 && 10.0.0.2 status:new 10.0.0.3", incidentList, "status");
  expect(filter.rest.join(" ")).toBe("10.0.0.1 (10.0.0.2) 10.0.0.3");
});
