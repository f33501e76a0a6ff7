import { expect, test } from "vitest";
import { noOutcomes } from "@/lib/model/operations/operation";
import { displayStatusOf, tallyOf } from "./operation-status";

const none = noOutcomes();

test.for([
  [{ confirmed: 3 }, "finished"],
  [{ confirmed: 2, sent: 1 }, "unconfirmed"],
  [{ confirmed: 2, unknown: 1 }, "unknown"],
  [{ confirmed: 2, failed: 1 }, "partlyFailed"],
  [{ unknown: 2, failed: 1 }, "partlyFailed"],
  [{ failed: 3 }, "failed"],
  [{ superseded: 1 }, "superseded"],
  [{ confirmed: 2, superseded: 1 }, "partlySuperseded"],
  [{ confirmed: 2, cancelled: 1 }, "partlySent"],
  [{ cancelled: 3 }, "unsent"],
] as const)("an operation that finished with %o stands as %s", ([counts, displayStatus]) => {
  expect(displayStatusOf({ state: "finished", counts: { ...none, ...counts } })).toBe(
    displayStatus,
  );
});

test("a tally puts what went wrong first", () => {
  expect(tallyOf({ counts: { ...none, confirmed: 1_996, unknown: 1, failed: 3 } })).toBe(
    "3 failed, 1 unknown, 1,996 confirmed",
  );
});
