import { expect, test } from "vitest";
import type { AuditRecord } from "@/lib/model/audit/audit";
import { eventLabel } from "@/lib/model/audit/audit-labels";
import { changesIn, linksOf, otherDetails } from "./audit-details";

const record = (fields: Partial<AuditRecord>): AuditRecord => ({
  id: "1",
  timestamp: "2026-03-01T09:30:00.000Z",
  actor: "admin@corp.example",
  via: "browser",
  address: null,
  event: "operation.requested",
  account: "ACC-1",
  target: "7",
  reason: null,
  outcome: "succeeded",
  details: {},
  ...fields,
});

test("an event with no label of its own is spelled out", () => {
  expect(eventLabel("riskSettings.changed")).toBe("Risk settings changed");
});

test("of before and after, only what differs is a change", () => {
  const factor = { factor: "antiTamperDisabled", enabled: true };
  const details = {
    before: [{ ...factor, severity: "medium" }],
    after: [{ ...factor, severity: "high" }],
  };

  expect(changesIn({ details })).toEqual([
    { label: "Anti tamper disabled: Severity", before: "Medium", after: "High" },
  ]);
  expect(changesIn({ details: {} })).toEqual([]);
});

test("details are in words, and a person's text stays as it was written", () => {
  const options = {
    disposition: "falsePositive",
    message: "call_IT",
    hideAlert: false,
    until: null,
  };
  const details = { title: "Close 2 incidents", reason: "Noise", options };

  expect(otherDetails(record({ reason: "Noise", details }))).toEqual([
    { label: "Disposition", text: "False positive" },
    { label: "Message", text: "call_IT" },
    { label: "Hide alert", text: "No" },
  ]);
});

test.for([
  [
    { details: { title: "Block", options: { incidentId: "9" } } },
    ["/operations/7", "/incidents/ACC-1/9"],
  ],
  [{ outcome: "refused" }, ["/incidents/ACC-1/7"]],
  [{ event: "isolation.extended" }, ["/devices/ACC-1/7"]],
  [{ event: "schedule.deleted" }, []],
] as const)("%o links to %o", ([fields, paths]) => {
  expect(linksOf(record(fields)).map(({ path }) => path)).toEqual(paths);
});
