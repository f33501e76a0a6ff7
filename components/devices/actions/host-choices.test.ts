import { expect, test } from "vitest";
import { chosenDevices } from "./host-choices";

const facts = { hostName: "WS-1", domain: null, ipAddress: null, lastSeen: null };

test("a device that was matched and also chosen is selected once, and one left out is not", () => {
  const choices = new Map([
    ["ws-1", { ...facts, account: "a", id: "1" }],
    ["10.0.0.1", { ...facts, account: "b", id: "1" }],
    ["ws-2", null],
  ]);
  expect(chosenDevices([{ ...facts, account: "a", id: "1", input: "1" }], choices)).toEqual([
    { account: "a", id: "1" },
    { account: "b", id: "1" },
  ]);
});
