import { expect, test } from "vitest";
import { changesSince } from "./changes-since";

const incident = (id: string) => ({ id, summary: `Threat ${id}`, hosts: ["WS-1"] });
const seen: Parameters<typeof changesSince>[0] = {
  number: 7,
  status: "open",
  closedBy: null,
  assignee: null,
  ticket: "88213",
  title: "Beacon",
  severity: "high",
  incidents: [incident("a"), incident("b")],
};

test("a stale close names each thing that changed, the weightiest first", () => {
  expect(
    changesSince(seen, {
      number: 3,
      status: "closed",
      closedBy: "ana@corp.example",
      assignee: "ana@corp.example",
      ticket: null,
      title: "Ransomware",
      severity: "critical",
      incidents: [incident("a"), { ...incident("c"), hosts: [] }],
    }),
  ).toEqual([
    "Merged into case 3",
    "Closed by ana@corp.example",
    "Severity is now Critical",
    "Added: Threat c",
    "Taken out: Threat b on WS-1",
    "Assigned to ana@corp.example",
    "Now titled “Ransomware”",
    "Ticket removed",
  ]);
});

test("past five, new incidents are counted", () => {
  const incidents = ["a", "b", "c", "d", "e", "f", "g", "h", "i"].map(incident);
  expect(changesSince(seen, { ...seen, incidents }).slice(4)).toEqual([
    "Added: Threat g on WS-1",
    "Added: 2 more incidents",
  ]);
});

test("a change that left no trace is still reported", () => {
  expect(changesSince(seen, seen)).toEqual([
    "One of its incidents changed, or a change was undone",
  ]);
});
