import type { RuleSettings } from "./rule";

type Starter = Pick<RuleSettings, "name" | "q" | "action" | "reason">;

export const containStarter: Starter = {
  name: "Contain critical incidents that were not stopped",
  q: "severity:critical -remediated:true device:*",
  action: { kind: "contain" },
  reason: "An attack that is still running must not wait until someone wakes.",
};

/** Offered on the page of rules. Each is off until someone sets it up, and so becomes its owner. */
export const starters: Starter[] = [
  {
    name: "Close what is low and already remediated",
    q: "severity:low remediated:true",
    action: { kind: "close", disposition: "benign" },
    reason: "The vendor has dealt with it, and nothing is left to do.",
  },
  containStarter,
  {
    name: "Notify of high incidents on protected devices",
    q: "severity:high,critical protected:true",
    action: { kind: "notify", webhook: "" },
    reason: "No rule isolates these devices unasked, so a person has to look at once.",
  },
];
