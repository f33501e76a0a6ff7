import fc from "fast-check";
import { expect, test } from "vitest";
import { fold } from "./fold";

test("plain text folds as it does beside an accent, which takes the long way", () => {
  const piece = fc.oneof(
    fc.string({ maxLength: 3 }),
    fc.constantFrom("hXXp", "s:", "[.]", "(DOT)", "{.}", "[at]", " ", "\t", "^", "`"),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const text = pieces.join("");
    expect(`${fold(text)}e`).toBe(fold(`${text}É`));
  });
  fc.assert(property, { seed: 1, numRuns: 2_000 });
});

// At this size, quadratic work would outlast the test's time limit.
test("a letter under a million accents folds like any other", () => {
  expect(fold(`A${"\u0301\u0316".repeat(500_000)}b`)).toBe("ab");
});
