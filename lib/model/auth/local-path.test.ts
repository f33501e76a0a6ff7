import { expect, test } from "vitest";
import { localPath } from "./local-path";

test("a path on this site is kept with its query", () => {
  expect(localPath("/incidents?q=score:%3E5")).toBe("/incidents?q=score:%3E5");
});

test.each([
  "https://other.example/a",
  "//other.example/a",
  "/\\other.example/a",
  "/\t/other.example/a",
  "/.//other.example/a",
  "javascript:alert(1)",
  "//",
  undefined,
])("%j leads to the start page", (asked) => {
  expect(localPath(asked)).toBe("/");
});
