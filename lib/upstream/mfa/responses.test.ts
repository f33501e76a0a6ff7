import { expect, test } from "vitest";
import { explainCode } from "./errors";
import { readResult } from "./responses";

/** Each part of the service numbers its codes from 1; part 025 has only number 12. */
const lastCodes = {
  "005": 19,
  "035": 1,
  "045": 18,
  "055": 12,
  "085": 16,
  "086": 6,
  "087": 4,
  "105": 7,
  "115": 22,
};
const specified = Object.entries(lastCodes).flatMap(([part, last]) =>
  Array.from({ length: last }, (_, index) => `201${part}${String(index + 1).padStart(3, "0")}`),
);

test("every specified code has a sentence, and any other says that it is not known", () => {
  const unexplained = [...specified, "201025012", "201999999"].filter((code) =>
    explainCode(code).message.includes("Parapet does not know"),
  );

  expect(specified).toHaveLength(105);
  expect(unexplained).toEqual(["201999999"]);
});

test.for([
  [{ authenticationResult: "AUTHORIZED" }, "authorized"],
  [{ pushResult: "AUTHORIZED" }, "authorized"],
  [{ authenticationResult: "UNAUTHORIZED" }, "denied"],
  [{ pushResult: "NOT AUTHORIZED" }, "denied"],
  [{ pushResult: "authorized" }, "denied"],
  [{ pushResult: "AUTHORIZED", authenticationResult: "UNAUTHORIZED" }, "denied"],
  [{ pushResult: "AUTHORIZED", detail: "201055008" }, "denied"],
  [{ detail: "Error 201.045.017" }, "expired"],
] as const)("%j is %s", ([json, state]) => {
  expect(readResult({ status: 200, json }).state).toBe(state);
});

test.for([null, {}, "AUTHORIZED", { authenticationResult: true }])("%j is no verdict", (json) => {
  expect(() => readResult({ status: 200, json })).toThrow("was not a verdict");
});
