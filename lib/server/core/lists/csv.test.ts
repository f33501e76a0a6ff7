import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { csvLines } from "./csv";

test.for(["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "＋1", "－1", "＠x", "\t=1", "\rx", "  =1"])(
  "a cell that holds %j is not a formula",
  (text) => {
    expect(parse(csvLines([[text, [text, "b"]]]))).toEqual([[`'${text}`, `'${text}, b`]]);
  },
);

test("a semicolon cannot start a cell where it is the list separator", () => {
  expect(csvLines([["a;=1", -5, null, true]])).toBe('"a;=1",-5,,true\r\n');
});

test("any text reads back as it was, but for the guard", () => {
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(..."aé=+-@,;\"' \t\r\n😀") }),
    fc.string({ unit: "binary" }),
  );
  const roundTrip = fc.property(fc.array(fc.tuple(text, text)), (rows) => {
    const read: string[][] = parse(csvLines(rows), { record_delimiter: "\r\n" });
    expect(read).toHaveLength(rows.length);
    read.flat().forEach((cell, index) => {
      expect(cell).not.toMatch(/^\s*[=+@-]|^[\t\r]/);
      expect([rows.flat()[index], `'${rows.flat()[index]}`]).toContain(cell);
    });
  });
  fc.assert(roundTrip, { seed: 3 });
});
