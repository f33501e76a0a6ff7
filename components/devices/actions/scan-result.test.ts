import { expect, test } from "vitest";
import { resultOf } from "./scan-result";

const scan = {
  account: "a",
  deviceId: "pc",
  operationId: "o",
  taskId: "t",
  jobId: "j",
  name: "Scan",
  scope: "criticalAreas",
  requestedBy: "ana@corp.example",
  timestamp: "2026-03-01T09:00:00.000Z",
  error: null,
} as const;

test.each([
  ["succeeded", 0, "Clean"],
  ["succeeded", 2, "2 detections"],
  ["succeeded", null, "Not read"],
  [null, null, "Not read"],
  ["inProgress", 0, "In progress"],
  ["failed", 0, "Failed"],
  ["unknown-9", 0, "Unknown (9)"],
])("status %s with %s detections reads as %s", (status, detections, label) => {
  expect(resultOf({ ...scan, status, detections }).label).toBe(label);
});
