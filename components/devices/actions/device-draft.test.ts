import { expect, test } from "vitest";
import { draftedSpec, emptyDraft, type DeviceDraft } from "./device-draft";

const present = { now: Date.parse("2026-03-01T12:00:00Z"), zone: "UTC", accounts: ["a"] };
const isolation = (draft: Partial<DeviceDraft>) =>
  draftedSpec("isolate", { ...emptyDraft, ...draft }, present);

test("an isolation whose end was taken back asks for no release", () => {
  expect(isolation({ onExpiry: "release", message: "  " })).toEqual({
    spec: { kind: "isolate", options: { until: null, onExpiry: "remind" } },
    invalidReason: null,
  });
});

test("allowed programs are one a line, without blanks or repeats", () => {
  const { spec } = isolation({ programs: " backup agent.exe\r\n\nssh.exe\nssh.exe" });
  expect(spec.options).toMatchObject({ allowedPrograms: ["backup agent.exe", "ssh.exe"] });
});

test("what the server would refuse is said beforehand", () => {
  expect(isolation({ message: "x".repeat(1_001) }).invalidReason).toBe(
    "The message is longer than 1,000 characters.",
  );
  expect(isolation({ programs: "x".repeat(261) }).invalidReason).toBe(
    "An allowed program's name is too long.",
  );
});

test("a configuration chosen for one account is not sent to another", () => {
  const draft = { ...emptyDraft, configuration: { account: "a", id: "1", name: "Strict" } };
  const reasonIn = (...accounts: string[]) =>
    draftedSpec("assignConfiguration", draft, { ...present, accounts }).invalidReason;
  expect(reasonIn("a")).toBeNull();
  expect(reasonIn("b")).toBe("Choose a configuration.");
  expect(reasonIn("a", "b")).toBe("Keep the devices of one account.");
});
