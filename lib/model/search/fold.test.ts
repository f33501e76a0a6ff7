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
